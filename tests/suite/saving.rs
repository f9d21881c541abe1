//! Scenes written back to RON.

use limn2d::{Files, Scene};

#[test]
fn the_forest_saves_to_text_that_loads_and_saves_the_same() {
    let forest = Scene::read("scenes/forest.ron", &mut Files::default()).unwrap();
    let text = forest.to_ron("").unwrap();
    let again = Scene::from_ron(&text).unwrap();
    assert_eq!(again.nodes().count(), forest.nodes().count());
    assert_eq!(again.to_ron("").unwrap(), text);
}
