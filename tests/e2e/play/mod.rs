//! `play`, as its page uses it.

mod door;
mod fight;
mod saves;
mod tuning;

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::folder::Folder;

const ARCHETYPES: &str = "Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance (cm),MinTimeBetweenBursts,\
    EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
    rifleman,,9,2000,2,0.75,33%,0.5,0.075\n\
    veteran,rifleman,,,,,,,\n";
const ENCOUNTERS: &str =
    "Name,Enemies,MinTimeToKill\npair,\"rifleman@15m, veteran@15m\",3\nsolo,veteran@5m,\n";
const ACCURACY: &str = "Archetypes.rifleman.accuracy";
const RANGE: &str = "Archetypes.rifleman.max_fire_distance";

fn project() -> Folder {
    let folder = Folder::with(ARCHETYPES);
    folder.write("encounters.csv", ENCOUNTERS);
    folder
}

/// The running command.
struct Playing {
    child: Child,
    /// `127.0.0.1:PORT`.
    host: String,
}

impl Playing {
    fn start(folder: &Folder, arguments: &str) -> Self {
        Self::of(folder.command(&format!("play --no-open {arguments}")))
    }

    fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|it| it.strip_suffix("/\n"));
        Self { child, host: format!("127.0.0.1:{}", port.expect(&line)) }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        stream
    }

    fn connect(&self) -> Tab {
        let socket = tungstenite::client(format!("ws://{}/socket", self.host), self.stream());
        Tab {
            socket: socket.unwrap().0,
            setup: Value::Null,
            outlook: Value::Null,
            checked: Value::Null,
            asked: 0,
        }
    }

    fn join(&self) -> Tab {
        let mut tab = self.connect();
        tab.ask(json!("join"), "setup");
        tab
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

struct Tab {
    socket: WebSocket<TcpStream>,
    setup: Value,
    outlook: Value,
    checked: Value,
    asked: u32,
}

impl Tab {
    /// The body of the next message of a kind.
    fn hear(&mut self, kind: &str) -> Value {
        loop {
            let message = self.socket.read().unwrap().into_text().unwrap();
            let Value::Object(mut message) = serde_json::from_str(&message).unwrap() else {
                panic!()
            };
            let body = message.remove("body").unwrap();
            match message["type"].as_str().unwrap() {
                "setup" => self.setup = body.clone(),
                "outlook" => self.outlook = body.clone(),
                "checked" => self.checked = body.clone(),
                other => assert_eq!(other, kind, "{body}"),
            }
            if message["type"] == kind {
                return body;
            }
        }
    }

    fn ask(&mut self, order: Value, answer: &str) -> Value {
        self.socket.send(order.to_string().into()).unwrap();
        self.hear(answer)
    }

    fn step(&mut self, frames: u8, hands: Value) -> Value {
        self.ask(json!({ "step": { "frames": frames, "hands": hands } }), "frame")
    }

    /// The last frame, with the events of all.
    fn play(&mut self, seconds: u32, hands: Value) -> Value {
        let mut frames = Vec::from_iter((0..2 * seconds).map(|_| self.step(30, hands.clone())));
        let events =
            Vec::from_iter(frames.iter().flat_map(|it| it["events"].as_array().unwrap().clone()));
        let mut last = frames.pop().unwrap();
        last["events"] = events.into();
        last
    }

    fn take_over(&mut self) {
        self.ask(json!({ "restart": { "is_simulated": false } }), "frame");
    }

    fn tune(&mut self, tweak: Value) {
        self.asked += 1;
        self.ask(json!({ "tune": { "number": self.asked, "tweak": tweak } }), "setup");
        let asked = self.asked;
        self.until(|setup| setup["answered"] == asked);
    }

    fn slide(&mut self, cell: &str, value: f64) {
        self.tune(json!({ "slide": { "cell": cell, "value": value } }));
    }

    fn until(&mut self, is_done: impl Fn(&Value) -> bool) {
        while !is_done(&self.setup) {
            self.hear("setup");
        }
    }

    /// The figures of what is being played now.
    fn figures(&mut self) -> Value {
        // What was sent before this answer is no older than the setup.
        self.step(0, json!({}));
        while self.outlook["is_final"] != true {
            self.hear("outlook");
        }
        self.outlook["result"].clone()
    }

    fn slider(&self, cell: &str) -> &Value {
        self.setup["sliders"].as_array().unwrap().iter().find(|it| it["cell"] == cell).unwrap()
    }
}

/// A frame's events of one kind.
fn events<'a>(frame: &'a Value, kind: &str) -> Vec<&'a Value> {
    frame["events"].as_array().unwrap().iter().filter(|it| it["event"] == kind).collect()
}
