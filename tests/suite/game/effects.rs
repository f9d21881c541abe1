//! Particles in the world and trails, by their pixels.

use limn2d::{Image, Scene};

use crate::oracle::draw;

/// A node that goes from x = 10 to x = 110 in one second, at y = 20.
fn runner(fields: &str) -> Scene {
    let node =
        format!(r#"(name: "it", position: (10, 20), {fields}, tweens: [(to: (position: (110, 20)), ease: Linear)])"#);
    Scene::from_ron(&format!(r#"(size: (128, 40), cameras: [(clear: "transparent")], nodes: [{node}])"#)).unwrap()
}

fn run(scene: &mut Scene, seconds: f32, frames: u32) -> Image {
    (0..frames).for_each(|_| scene.update(seconds / frames as f32));
    draw(scene)
}

/// The multiples of 5 at which there is a dot.
fn dots(picture: &Image) -> Vec<u32> {
    (0..128).step_by(5).filter(|&x| picture.pixel(x, 20)[3] > 200).collect()
}

#[test]
fn particles_stay_where_they_were_born_at_any_frame_rate_and_outlive_a_stop() {
    const STILL: &str = "rate: 10, lifetime: 0.5, speed: 0, scale: 2, fade: 0.001";
    for frames in [1, 7, 60] {
        let mut scene = runner(&format!("particles: (space: World, {STILL})"));
        assert_eq!(dots(&run(&mut scene, 0.25, frames)), [10, 20, 30]);
        assert_eq!(dots(&run(&mut scene, 0.4, frames)), [30, 40, 50, 60, 70]);
        let emit = |scene: &mut Scene, on| scene.node_mut("it").unwrap().particles.as_mut().unwrap().emitting = on;
        emit(&mut scene, false);
        assert_eq!(dots(&run(&mut scene, 0.2, frames)), [50, 60, 70]);
        emit(&mut scene, true);
        assert_eq!(dots(&run(&mut scene, 0.1, frames)), [60, 70, 100]);
    }
    assert_eq!(dots(&run(&mut runner(&format!("particles: ({STILL})")), 0.65, 9)), [75]);
}

#[test]
fn a_trail_narrows_and_fades_along_where_its_node_has_been_and_then_dies_away() {
    for frames in [1, 60] {
        let mut scene = runner(r#"trail: (seconds: 0.8, width: 20, color: "red")"#);
        let picture = run(&mut scene, 1.0, frames);
        for x in 0..110 {
            let strength = ((x as f32 + 0.5 - 30.0) / 80.0).max(0.0);
            let ink: f32 = (0..40).map(|y| f32::from(picture.pixel(x, y)[3]) / 255.0).sum();
            assert!((ink - 20.0 * strength * strength).abs() < 0.5, "{ink} at {x}");
        }
        assert_eq!([picture.pixel(115, 20), picture.pixel(119, 11)].map(|pixel| pixel[3]), [255, 0]);
        assert_eq!(scene.on_screen(scene.size).pick((105.0, 20.0)), None);
        let later = run(&mut scene, 0.81, frames);
        assert!((0..128).all(|x| later.pixel(x, 20)[3] == 0));
    }
}

#[test]
fn a_trail_can_be_given_later_cleared_and_saved() {
    let mut scene = runner("z: 0");
    let id = scene.find("it").unwrap();
    run(&mut scene, 0.5, 5);
    scene[id].set(limn2d::Trail { seconds: 2.0, ..Default::default() });
    let picture = run(&mut scene, 0.5, 5);
    assert_eq!([55, 65].map(|x| picture.pixel(x, 20)[3] > 0), [false, true]);
    scene.clear_trail(id);
    assert_eq!(run(&mut scene, 0.1, 1).pixel(100, 20)[3], 0);
    assert_eq!(Scene::from_ron(&scene.to_ron("").unwrap()).unwrap().node("it").unwrap().trail, scene[id].trail);
}
