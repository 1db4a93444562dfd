//! Our crates share hidden items, so a user's build must never mix two releases of them.

use std::process::Command;

use serde_json::Value;

#[test]
fn our_crates_pin_each_other_exactly() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();

    let mut pins = 0;
    for package in packages.iter().filter(|it| it["publish"].is_null()) {
        for dependency in package["dependencies"].as_array().unwrap() {
            if let Some(ours) = packages.iter().find(|it| it["name"] == dependency["name"]) {
                let exact = format!("={}", ours["version"].as_str().unwrap());
                assert_eq!(dependency["req"], exact, "{} in {}", ours["name"], package["name"]);
                pins += 1;
            }
        }
    }
    assert!(pins > 0);
}
