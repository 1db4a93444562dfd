//! Who is served, and what is refused.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::json;
use tungstenite::Message;

use super::{Playing, project};
use crate::folder::Folder;

fn get(playing: &Playing, path: &str, headers: &str) -> String {
    let (mut stream, mut answer) = (playing.stream(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let (own, port) = (&playing.host, playing.host.split_once(':').unwrap().1);
    for headers in [
        format!("Host: {own}\r\n"),
        format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n"),
    ] {
        let page = get(&playing, "/", &headers);
        assert!(
            page.starts_with("HTTP/1.1 200") && page.contains("frame-ancestors 'none'"),
            "{page}"
        );
    }
    let hosts = [
        format!("example.invalid:{port}"),
        format!("127.0.0.1.invalid:{port}"),
        "127.0.0.1".into(),
    ];
    let origins = [
        format!("http://example.invalid:{port}"),
        format!("https://{own}"),
        format!("http://{own}0"),
        "null".into(),
    ];
    let hosts = hosts.into_iter().map(|it| format!("Host: {it}\r\n"));
    let origins = origins.into_iter().map(|it| format!("Host: {own}\r\nOrigin: {it}\r\n"));
    for headers in hosts.chain(origins).chain([String::new()]) {
        for path in ["/", "/play.js", "/socket"] {
            let answer = get(&playing, path, &headers);
            assert!(answer.starts_with("HTTP/1.1 403"), "{headers}{answer}");
        }
    }
}

#[test]
fn it_serves_no_file_and_writes_only_among_the_backups() {
    let folder = project();
    let listing =
        || Vec::from_iter(std::fs::read_dir(folder.path("")).unwrap().map(|it| it.unwrap().path()));
    let (before, playing) = (listing(), Playing::start(&folder, "."));
    for path in ["/enemies.csv", "/../enemies.csv", "/%2e%2e/enemies.csv"] {
        assert!(
            get(&playing, path, &format!("Host: {}\r\n", playing.host)).starts_with("HTTP/1.1 404")
        );
    }
    let mut tab = playing.join();
    tab.slide("Archetypes.rifleman.accuracy", 50.0);
    tab.figures();
    std::fs::remove_dir_all(folder.path(".enfilade-backups")).unwrap();
    assert_eq!((listing(), &*folder.read("enemies.csv")), (before, super::ARCHETYPES.as_bytes()));
}

#[test]
fn a_bad_message_is_refused_and_the_fight_goes_on() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    tab.play(1, json!({}));
    let step = |body: &str| format!(r#"{{"step":{body}}}"#);
    let texts = [
        "".into(),
        "{".into(),
        "[".repeat(5000),
        " ".repeat(10_000) + "\"join\"",
        step(r#"{"frames":200,"hands":{}}"#),
        step(r#"{"frames":1,"hands":{"walk":[1e30,0]}}"#),
        step(r#"{"frames":1,"hands":{"flies":true}}"#),
    ];
    for message in texts.into_iter().map(Message::from).chain([Message::binary(vec![0xff])]) {
        tab.socket.send(message).unwrap();
        tab.hear("refused");
    }

    // One that is too long to read costs its sender the socket, and nobody else anything.
    let mut other = playing.connect();
    assert!(
        other.socket.send("x".repeat(2 << 20).into()).and_then(|()| other.socket.read()).is_err()
    );
    assert_eq!(tab.step(30, json!({ "aim": [3e38, 3e38] }))["replay"]["end"], 1.5);
}

#[test]
fn the_last_tab_to_join_plays_on_from_where_the_fight_was() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut first = playing.join();
    first.play(2, json!({}));
    let mut second = playing.join();
    first.hear("unseated");
    first.ask(json!({ "restart": { "is_simulated": true } }), "unseated");
    assert_eq!(second.step(30, json!({}))["replay"]["end"], 2.5);
    drop(second);
    first.ask(json!("join"), "setup");
    assert_eq!(first.step(0, json!({}))["replay"]["end"], 2.5);
}

#[test]
fn what_cannot_start_says_why() {
    let folder = project();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    folder.fails(
        &format!("play . --no-open --port {port}"),
        2,
        &format!("port {port}: another program is using it"),
    );
    folder.fails("play . --no-open --encounter par", 2, "did you mean pair?");
    folder.write("encounters.csv", "Name,Enemies\nhorde,rifleman:500");
    folder.fails("play . --no-open", 2, "horde cannot be played: it has 500 enemies");
    Folder::with(&super::ARCHETYPES.replace("33%", "33")).fails(
        "play . --no-open",
        1,
        "enemies!G2",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn it_opens_its_address_in_the_browser() {
    use std::os::unix::fs::PermissionsExt;

    let folder = project();
    folder.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >opened.tmp");
    std::fs::set_permissions(folder.path("bin/xdg-open"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let mut command = folder.command("play .");
    command.env("PATH", folder.path("bin"));
    let playing = Playing::of(command);
    let opened = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        std::fs::read_to_string(folder.path("opened.tmp")).ok().filter(|it| it.ends_with('\n'))
    });
    assert_eq!(opened.unwrap(), format!("http://{}/\n", playing.host));
}
