//! What the rules of the Attic example take for granted in its scene.

use limn2d::{Files, Scene};

use crate::oracle::draw;

#[test]
fn a_thing_in_the_room_can_be_outlined() {
    let mut scene = Scene::read("scenes/attic/attic.ron", &mut Files::default()).unwrap();
    scene.update(1.0);
    scene.move_outline(&mut None, scene.find("clock").ok());
    // The clock has a radius of 30.
    assert_eq!(draw(&scene).pixel(268 + 31, 150), [0xff, 0xe9, 0xa8, 0xff]);
}
