//! Scenes written back to RON.

use limn2d::macroquad::prelude::{Color, WHITE, vec2};
use limn2d::*;

use crate::project::{EVERYTHING, Project};

/// Saves `scene` in another folder, and checks that what loads from there looks the same, then and later.
#[track_caller]
fn round_trip(project: &Project, mut scene: Scene) -> Scene {
    let path = project.write("saves/slot 1/game.ron", "");
    scene.save(&path).unwrap();
    let mut loaded = Scene::read(&path, &mut Files::default()).unwrap();
    let [mut this_run, mut next_run] = [(); 2].map(|()| Headless::new().unwrap());
    for moment in 0..3 {
        let (before, after) = (this_run.render(&scene, 192, 128).unwrap(), next_run.render(&loaded, 192, 128).unwrap());
        assert!(before.rgba() == after.rgba(), "the pictures differ after {moment} updates");
        scene.update(0.375);
        loaded.update(0.375);
    }
    loaded
}

#[test]
fn the_forest_saves_to_text_that_loads_and_saves_the_same() {
    let forest = Scene::read("scenes/forest.ron", &mut Files::default()).unwrap();
    let text = forest.to_ron("").unwrap();
    let again = Scene::from_ron(&text).unwrap();
    assert_eq!(again.nodes().count(), forest.nodes().count());
    assert_eq!(again.to_ron("").unwrap(), text);
}

#[test]
fn a_running_scene_carries_on_where_it_was_saved() {
    let project = Project::new();
    let mut scene = project.load(EVERYTHING).unwrap();
    scene.update(0.625);
    round_trip(&project, scene);
}

#[test]
fn what_the_game_changed_is_saved() {
    let project = Project::new();
    let mut scene = project.load(EVERYTHING).unwrap();
    scene.update(1.0);
    let hero = scene.find("hero").unwrap();
    scene.animate(hero).unwrap().once("hop").unwrap();
    scene.set_data(hero, &(7, "sword")).unwrap();
    for x in [30.0, 50.0, 70.0] {
        let dot = scene.spawn_prefab("dot", None, vec2(x, 40.0)).unwrap();
        scene.tween(dot, Tween::over(1.0).tint(Color::new(0.1, 0.2, 0.3, 0.4)).after(0.25)).unwrap();
    }
    let spark = scene.spawn(Node::new(Particles { burst: true, ..Particles::default() }).at(48.0, 32.0));
    scene.cameras[1].follow = Some(Follow::new(spark));
    scene.cameras[0].materials_mut().next().unwrap().set("Amount", 0.5).unwrap();
    scene.update(0.125);

    let mut loaded = round_trip(&project, scene);
    assert_eq!(loaded.data(loaded.find("hero").unwrap()), Ok((7, "sword".to_owned())));
    assert_eq!(
        loaded.children(None).filter(|&id| loaded.name(id) == Some("dot") && loaded.has_tag(id, "small")).count(),
        3
    );
    let pair = loaded.spawn_prefab("pair", None, vec2(0.0, 0.0)).unwrap();
    assert_eq!(loaded.children(pair).count(), 2);
}

#[test]
fn only_what_differs_from_a_default_is_written_with_paths_from_the_new_place() {
    let project = Project::new();
    let scene = project.load(r#"(nodes: [(scale: (2, 2), z: 0, sprite: (image: "./dot.png", tint: "red"))])"#).unwrap();
    let expected = r##"Scene(
    size: (960, 540),
    cameras: [
        (name: "main", effects: [Outline()]),
    ],
    nodes: [
        (scale: 2, sprite: (image: "../../dot.png", tint: "#ff0000")),
    ],
)
"##;
    assert_eq!(scene.to_ron(project.write("a/b/x", "").parent().unwrap()).unwrap(), expected);
}

#[test]
fn a_scene_that_cannot_be_saved_says_why_and_leaves_the_old_file() {
    let project = Project::new();
    let path = project.write("save.ron", "the last save");
    let made_in_code = Sprite::new(Image::from_rgba(1, 2, vec![0; 8]).unwrap());
    let lost = Node::new(Shape::circle(1.0, WHITE)).at(f32::NAN, 0.0);
    let loaded = project.load(r#"(nodes: [(name: "dot", sprite: (image: "dot.png"))])"#).unwrap();
    let dot = loaded.node("dot").unwrap().sprite.as_deref().cloned().unwrap();
    let outside = Sprite { region: Some(Region::new(4, 0, 8, 4)), ..dot };
    for (node, cause) in [
        (made_in_code.into(), "a 1x2 image came from no file"),
        (lost, "a `position` is not finite"),
        (Shape::circle(1.0, Color { a: f32::NAN, ..WHITE }).into(), "a `color` is not finite"),
        (Sprite::new(Art::Target("map".into())).into(), "the target \"map\" needs one camera, and has 0"),
        (outside.into(), "a sprite's `region` is empty, or reaches outside its image"),
    ] {
        let mut scene = Scene::default();
        scene.spawn(node);
        assert_eq!(scene.save(&path).unwrap_err().to_string(), format!("the scene cannot be saved: {cause}"));
    }
    assert_eq!(project.read("save.ron"), b"the last save");
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_keeps_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new();
    let (file, link) = (project.write("synced/save.ron", ""), project.path("save.ron"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    Scene::default().save(&link).unwrap();
    assert!(link.is_symlink() && project.read("synced/save.ron").starts_with(b"Scene("));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
