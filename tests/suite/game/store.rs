//! The store, in a folder of its own.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use limn2d::Store;
use serde::{Deserialize, Serialize};

use super::assert_refused;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Progress {
    name: String,
    level: Option<Option<u8>>,
}

#[test]
fn values_come_back_as_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().join("not yet made"));
    assert_eq!(store.load::<Progress>("slot é"), Ok(None));
    for level in [None, Some(None), Some(Some(3))] {
        let progress = Progress { name: "\"Zoë\"\r\n".to_owned(), level };
        store.save("slot é", &progress).unwrap();
        assert_eq!(store.load("slot é"), Ok(Some(progress)));
    }
    for _ in 0..2 {
        store.remove("slot é").unwrap();
    }
    assert_eq!(store.load::<Progress>("slot é"), Ok(None));
    assert_refused(store.save("../escape", &1), &["cannot name"]);
}

#[test]
fn a_damaged_save_is_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::at(folder.path()), |name: &str| folder.path().join(name));
    let damages: [&[u8]; 3] = [b"(\n  name: 4", b"\xff\0\xff", b""];
    for (damage, number) in damages.into_iter().zip(1..) {
        fs::write(file("slot.ron"), damage).unwrap();
        assert_refused(store.load::<Progress>("slot"), &[if number == 1 { "slot.ron:2:" } else { "slot.ron:1:" }]);
        store.save("slot", &Progress { name: String::new(), level: None }).unwrap();
        assert!(store.load::<Progress>("slot").is_ok());
        assert_eq!(fs::read(file(&format!("slot.damaged-{number}.ron"))).unwrap(), damage);
    }
    fs::write(file("edited.ron"), "\u{feff}// mine\r\n12\r\n").unwrap();
    assert_eq!(store.load("edited"), Ok(Some(12)));
}

/// The test runs itself again, as the process that saves.
#[test]
fn a_process_that_is_killed_as_it_saves_leaves_a_whole_value() {
    const FOLDER: &str = "LIMN2D_TEST_STORE";
    let value = |round: u64| (round, round.to_string().repeat(20_000));
    if let Some(folder) = std::env::var_os(FOLDER) {
        for round in 0..10_000 {
            Store::at(&folder).save("slot", &value(round)).unwrap();
            println!("saved");
        }
        return;
    }
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "killed_as_it_saves"]).env(FOLDER, folder.path()).stdout(Stdio::piped());
        let mut saver = command.spawn().unwrap();
        let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        std::thread::sleep(Duration::from_micros(random.u64(..20_000)));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let found: (u64, String) = Store::at(folder.path()).load("slot").unwrap().unwrap();
        assert!(found == value(found.0));
    }
}
