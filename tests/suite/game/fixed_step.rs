//! The fixed time step.

use limn2d::macroquad::prelude::*;
use limn2d::{FixedStep, Node, Scene};

#[test]
fn rules_see_the_same_steps_and_frames_see_even_motion_at_any_frame_rate() {
    let mut random = fastrand::Rng::with_seed(1);
    for longest_frame in [0.004, 0.02, 0.1] {
        let (mut scene, mut clock) = (Scene::default(), FixedStep::per_second(32.0));
        let (ball, mut time, mut steps) = (scene.spawn(Node::default()), 0.0, 0);
        while time < 2.0 {
            let seconds = random.f32() * longest_frame;
            time += seconds;
            let step = |scene: &mut Scene, seconds: f32| {
                assert_eq!(scene[ball].position.x, 2.0 * steps as f32);
                scene[ball].position.x += 64.0 * seconds;
                steps += 1;
                Ok(())
            };
            clock.run(&mut scene, seconds, step).unwrap();
            assert!((scene[ball].position.x - (64.0 * time - 2.0).max(0.0)).abs() < 0.01);
        }
    }
}

#[test]
fn jumps_despawns_and_changes_between_frames_are_left_alone() {
    let (mut scene, mut clock) = (Scene::default(), FixedStep::per_second(8.0));
    let [jumper, turner, doomed] = [(); 3].map(|()| scene.spawn(Node::default()));
    let step = |scene: &mut Scene, _| {
        scene[jumper].position.x = 500.0;
        scene[turner].position.x = 10.0;
        scene[turner].rotation = 350.0;
        scene[doomed].position.x = 1.0;
        Ok(())
    };
    clock.run(&mut scene, 1.5 / 8.0, step).unwrap();
    assert_eq!((scene[jumper].position.x, scene[turner].position.x, scene[turner].rotation), (500.0, 5.0, -5.0));
    scene.despawn(doomed);
    scene[turner].position = vec2(7.0, 7.0);
    clock.run(&mut scene, f32::NAN, |_, _| panic!("no time has passed")).unwrap();
    assert_eq!(scene[turner].position, vec2(7.0, 7.0));

    let mut steps = 0;
    let count = |_: &mut Scene, _| {
        steps += 1;
        Ok(())
    };
    clock.run(&mut scene, 3600.0, count).unwrap();
    assert_eq!(steps, 2);
}
