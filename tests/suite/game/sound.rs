//! Sound, by the samples that it mixes.

use std::f32::consts::TAU;

use limn2d::{Audio, Files, Result, Scene};

use super::assert_refused;

const RATE: usize = 8000;

/// A mono WAV file of a sine wave with an amplitude of 0.5.
fn wav(hertz: f32, seconds: f32) -> Vec<u8> {
    let wave = (0..(seconds * RATE as f32) as usize).map(|index| (index as f32 * hertz / RATE as f32 * TAU).sin());
    let data: Vec<u8> = wave.flat_map(|sample| ((sample * 16384.0) as i16).to_le_bytes()).collect();
    let number = |value: usize| (value as u32).to_le_bytes();
    let format = [&number(16)[..], &[1, 0, 1, 0], &number(RATE), &number(2 * RATE), &[2, 0, 16, 0]].concat();
    [&b"RIFF"[..], &number(36 + data.len()), b"WAVEfmt ", &format, b"data", &number(data.len()), &data].concat()
}

fn load(sounds: &str, low: Vec<u8>) -> Result<Scene> {
    let mut files = Files::default();
    let text = format!(r#"(sounds: {{{sounds}}}, nodes: [(name: "bee", position: (480, 270))])"#);
    files.insert("scene.ron", text.into_bytes());
    files.insert("low.wav", low);
    files.insert("HIGH.WAV", wav(1000.0, 0.5));
    Scene::read("scene.ron", &mut files)
}

fn start(sounds: &str) -> (Scene, Audio) {
    (load(sounds, wav(200.0, 0.5)).unwrap(), Audio::offline(RATE as u32))
}

/// A tenth of a second, after a twentieth in which levels settle.
fn listen(scene: &mut Scene, audio: &mut Audio) -> Vec<[f32; 2]> {
    audio.update(scene);
    audio.mix(RATE / 20);
    audio.mix(RATE / 10)
}

/// The amplitude at one frequency on each side, from the Fourier transform.
fn amplitude(samples: &[[f32; 2]], hertz: f32) -> [f32; 2] {
    [0, 1].map(|side| {
        let sum = |wave: fn(f32) -> f32| -> f32 {
            samples.iter().zip(0..).map(|(sample, at)| sample[side] * wave(at as f32 * hertz / RATE as f32 * TAU)).sum()
        };
        sum(f32::sin).hypot(sum(f32::cos)) * 2.0 / samples.len() as f32
    })
}

#[track_caller]
fn assert_heard(samples: &[[f32; 2]], hertz: f32, expected: [f32; 2]) {
    let heard = amplitude(samples, hertz);
    assert!((0..2).all(|side| (heard[side] - expected[side]).abs() < 0.01), "{heard:?} is not {expected:?}");
}

#[test]
fn effects_play_once_at_their_pitch_and_at_their_groups_volume() {
    let (mut scene, mut audio) =
        start(r#""low": (file: "low.wav", pitch: 1.5, volume: 0.8), "high": (file: "HIGH.WAV", group: "voices")"#);
    scene.play("low").unwrap();
    scene.play("high").unwrap();
    audio.set_volume("voices", 0.5);
    let both = listen(&mut scene, &mut audio);
    assert_heard(&both, 300.0, [0.4; 2]);
    assert_heard(&both, 1000.0, [0.25; 2]);

    audio.master_volume = 0.5;
    audio.set_volume("effects", 0.0);
    let one = listen(&mut scene, &mut audio);
    assert_heard(&one, 300.0, [0.0; 2]);
    assert_heard(&one, 1000.0, [0.125; 2]);
    audio.mix(RATE / 5);
    assert!(listen(&mut scene, &mut audio).iter().all(|sample| *sample == [0.0; 2]));
}

#[test]
fn each_play_draws_its_own_pitch() {
    let (mut scene, mut audio) = start(r#""low": (file: "low.wav", pitch: (1, 2))"#);
    let mut pitches = std::collections::BTreeSet::new();
    for _ in 0..10 {
        scene.play("low").unwrap();
        let samples = listen(&mut scene, &mut audio);
        pitches.insert(10 * samples.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count());
        audio.mix(RATE);
    }
    assert!(pitches.len() > 4 && pitches.iter().all(|hertz| (190..=410).contains(hertz)), "{pitches:?}");
}

#[test]
fn a_sound_follows_its_node_and_a_repeating_one_ends_with_it() {
    let (mut scene, mut audio) = start(r#""buzz": (file: "low.wav", repeat: true, range: 960)"#);
    let bee = scene.find("bee").unwrap();
    scene.play_at("buzz", bee).unwrap();
    for (x, panning, nearness) in
        [(480.0, 0.0, 1.0), (0.0, -0.8, 0.5), (720.0, 0.4, 0.75), (2000.0, 0.8, 0.0), (960.0, 0.8, 0.5)]
    {
        scene[bee].position.x = x;
        let expected = [1.0_f32 - panning, 1.0 + panning].map(|power| 0.5 * nearness * power.sqrt());
        assert_heard(&listen(&mut scene, &mut audio), 200.0, expected);
    }
    scene.despawn(bee);
    assert_heard(&listen(&mut scene, &mut audio), 200.0, [0.0; 2]);
}

#[test]
fn music_loops_with_no_seam_and_cross_fades_with_no_dip() {
    let (mut scene, mut audio) = start(r#""day": "low.wav", "night": "HIGH.WAV""#);
    for _ in 0..2 {
        audio.play_music(&scene, "day", 0.0).unwrap();
        listen(&mut scene, &mut audio);
    }
    assert_heard(&audio.mix(2 * RATE), 200.0, [0.5; 2]);
    audio.play_music(&scene, "night", 1.5).unwrap();
    for _ in 0..10 {
        let samples = listen(&mut scene, &mut audio);
        let together = amplitude(&samples, 200.0)[0].hypot(amplitude(&samples, 1000.0)[0]);
        assert!((0.42..0.55).contains(&together), "{together}");
    }
    let after = listen(&mut scene, &mut audio);
    assert_heard(&after, 200.0, [0.0; 2]);
    assert_heard(&after, 1000.0, [0.5; 2]);
    audio.stop_music(0.0);
    assert_heard(&listen(&mut scene, &mut audio), 1000.0, [0.0; 2]);
}

#[test]
fn music_starts_however_many_effects_are_playing() {
    let (mut scene, mut audio) = start(r#""hush": (file: "low.wav", volume: 0), "theme": "HIGH.WAV""#);
    for _ in 0..300 {
        scene.play("hush").unwrap();
        audio.update(&mut scene);
    }
    audio.play_music(&scene, "theme", 0.0).unwrap();
    assert_heard(&listen(&mut scene, &mut audio), 1000.0, [0.5, 0.5]);
}

#[test]
fn music_takes_up_its_reloaded_file() {
    let (mut scene, mut audio) = start(r#""day": "low.wav""#);
    audio.play_music(&scene, "day", 0.0).unwrap();
    scene.merge(load(r#""day": (file: "low.wav", volume: 0.5)"#, wav(400.0, 0.5)).unwrap());
    let [_, _, samples] = [(); 3].map(|()| listen(&mut scene, &mut audio));
    assert_heard(&samples, 200.0, [0.0; 2]);
    assert_heard(&samples, 400.0, [0.25; 2]);
}

#[test]
fn sounds_are_saved_with_the_scene() {
    let (scene, _) = start(r#""a": (file: "low.wav", volume: 2, pitch: (0.5, 2), group: "g", repeat: true, range: 9)"#);
    let mut files = Files::default();
    files.insert("saved.ron", scene.to_ron("").unwrap().into_bytes());
    files.insert("low.wav", wav(200.0, 0.5));
    assert_eq!(Scene::read("saved.ron", &mut files).unwrap().sounds, scene.sounds);
}

#[test]
fn a_bad_file_or_name_is_an_error_and_no_damage_panics() {
    let (whole, sound) = (wav(200.0, 0.05), r#""low": "low.wav""#);
    assert_refused(load(sound, b"ID3 and so on".to_vec()), &["scene.ron:1:18", "low.wav", "not a WAV"]);
    assert_refused(load(sound, wav(200.0, 0.0)), &["no samples"]);
    assert_refused(load(r#""low": (volume: 1)"#, whole.clone()), &["needs a `file`"]);
    assert_refused(load(sound, whole.clone()).unwrap().play("lwo"), &[r#"did you mean "low""#]);
    for (at, byte) in (0..44).flat_map(|at| [0, 3, 255].map(|byte| (at, byte))) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        if let Err(error) = load(sound, damaged) {
            assert!(error.to_string().contains("low.wav"), "{error}");
        }
    }
}
