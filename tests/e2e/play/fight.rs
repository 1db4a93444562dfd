//! The fight, whoever plays it.

use std::io::{Read, Write};

use serde_json::{Value, json};

use super::{ARCHETYPES, Playing, events, project};
use crate::folder::Folder;

#[test]
fn the_simulated_players_events_are_those_of_the_trace() {
    let folder = Folder::starter();
    for arguments in ["--encounter assault_hard --seed 7", "--encounter three_riflemen"] {
        folder.ok(&format!("sim {arguments} --runs 1 --seconds 40 --trace run.jsonl"));
        let trace = String::from_utf8(folder.read("run.jsonl")).unwrap();
        let lines =
            Vec::from_iter(trace.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
        let frame = Playing::start(&folder, arguments).join().play(40, json!({}));
        assert!(events(&frame, "hit").len() > 5);
        let played = frame["events"].as_array().unwrap();
        played.iter().zip(&lines).for_each(|(played, traced)| assert_eq!(played, traced));
        // A run ends when it is decided, while this goes on for as long as it is stepped.
        let end = frame["life"]["seconds"].as_f64().unwrap();
        assert!(played[lines.len()..].iter().all(|it| it["t"].as_f64().unwrap() > end));
    }
}

#[test]
fn a_life_is_summed_up_from_its_events_and_a_frame_stays_small() {
    let folder = project();
    let playing = Playing::start(&folder, ". --encounter solo");
    let mut tab = playing.join();
    tab.take_over();
    let frame = tab.play(60, json!({}));
    let (life, hits) = (&frame["life"], events(&frame, "hit"));
    // Thirteen hits of 8 take 100 health.
    assert_eq!((&life["ending"], &life["seconds"]), (&json!("died"), &hits[12]["t"]));
    assert_eq!((&life["hits"], &life["damage"]), (&json!(13), &json!([104.0])));
    assert_eq!(life["last_attacker"], 0);
    assert!(
        events(&frame, "shot").len() > 100
            && frame["replay"]["pellets"].as_array().unwrap().len() <= 9
    );
}

#[test]
fn a_person_walks_at_the_players_speed_and_is_unseen_while_he_ducks() {
    let folder = project();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    tab.take_over();
    let frame = tab.play(4, json!({ "walk": [-100, 0], "ducks": true }));
    assert_eq!(
        frame["replay"]["place"][0].as_array().unwrap().last().unwrap(),
        &json!([4.0, -20.0])
    );
    assert!(events(&frame, "shot").is_empty() && frame["states"][0] == "no sight");
    assert!(!events(&tab.play(4, json!({})), "shot").is_empty());
}

#[test]
fn a_person_is_lent_a_gun_and_hits_only_what_he_aims_at() {
    let folder = project().against_a_ball();
    let playing = Playing::start(&folder, ".");
    let mut tab = playing.join();
    assert!(tab.setup["why_no_gun"].as_str().unwrap().contains("declare it in the Fields sheet"));
    folder.write("fields.csv", "Name,Type,Default\nhealth,number,40");
    tab.until(|setup| setup["gun"] == 50.0);
    tab.take_over();
    let mut kills = |hands| {
        Vec::from_iter(events(&tab.play(1, hands), "died").iter().map(|it| it["enemy"].clone()))
    };
    assert_eq!(kills(json!({ "aim": [1, 0.2], "fires": true })), [0; 0]);
    assert_eq!(kills(json!({ "aim": [-1, 0], "fires": true, "ducks": true })), [0; 0]);
    assert_eq!(kills(json!({ "aim": [-1, 0.02], "fires": true })), [1]);
    // With no mouse he faces the nearest.
    assert_eq!(kills(json!({ "fires": true })), [0]);
    assert_eq!(tab.step(0, json!({}))["life"]["ending"], "cleared");
}

#[test]
fn with_no_encounters_each_archetype_is_played_alone() {
    let folder = Folder::with(ARCHETYPES);
    let playing = Playing::start(&folder, ". --encounter Veteran");
    let mut tab = playing.join();
    assert_eq!(tab.setup["encounters"], json!(["rifleman", "veteran"]));
    assert_eq!(tab.step(1, json!({}))["replay"]["enemies"][0]["name"], "veteran");
}

#[test]
fn a_life_is_saved_as_a_recording_that_gives_its_figures() {
    let folder = project();
    let playing = Playing::start(&folder, ". --encounter solo");
    let life = playing.join().play(30, json!({}))["life"].take();
    let (mut stream, mut answer) = (playing.stream(), Vec::new());
    write!(stream, "GET /life.enr HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", playing.host)
        .unwrap();
    stream.read_to_end(&mut answer).unwrap();
    let head = answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
    folder.write("life.enr", &answer[head + 4..]);

    let again = folder.ok("sim . --recording life.enr --runs 1 --format json").json()["encounters"]
        [0]
    .take();
    assert_eq!(
        (&life["ending"], &life["seconds"]),
        (&json!("died"), &again["time_to_kill"]["median"])
    );
    assert_eq!(
        (&life["damage"][0], &again["recording"]["cut_short"]),
        (&again["damage_taken"], &json!(false))
    );
    // It ends with the life, though the fight was stepped on.
    assert!(
        again["recording"]["seconds"].as_f64().unwrap() < life["seconds"].as_f64().unwrap() + 0.02
    );
}
