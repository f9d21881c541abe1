//! Every field of a scene file. `docs/scenes.md` gives their meanings and defaults.

use std::fmt::{self, Write};
use std::rc::Rc;

use macroquad::color::Color;
use serde::Deserialize;

use super::actions::{AnyControl, Button, ShortAction};
use super::syntax::*;
use crate::scene::{
    Action, Align, Blend, Bloom, Blur, Body, Camera, Corners, Direction, DropShadow, Ease, Filter, Fit, Follow, Grade,
    ItemAlign, Justify, Light, Lighting, Looks, Node, NodeOutline, Outline, OutlineUnits, Overlap, Panel, Particles,
    Pose, Repeat, Scene, Shape, Show, Sound, Space, Span, Sprite, Stroke, StrokeUnits, Sun, Text, TextAlign, TileLayer,
    Trail, Tween, Uniform, Widget, WidgetKind,
};

description! {
    SceneDesc, "Scene" {
        include: List<File>,
        size: At<DesignSize>,
    }
    mirrors Scene {
        fit: Variant<Fit>,
        filter: Variant<Filter>,
    }
    then {
        font: Fonts,
        time: Seconds,
        layers: List<Name>,
        actions: Map<ShortAction>,
        sounds: Map<Short<SoundDesc>>,
        materials: Map<MaterialDesc>,
        cameras: List<CameraDesc>,
        prefabs: Map<NodeDesc>,
        nodes: Nodes<NodeDesc>,
    }
}

description! {
    CameraDesc, "Camera" {
        name: Name,
    }
    mirrors Camera {
        visible: bool,
        position: Point,
        zoom: Positive,
        rotation: Number,
        viewport: Viewport,
        clear: Color,
    }
    then {
        layers: List<Name>,
        target: Name,
        parallax: Map<Factor>,
        follow: Short<FollowDesc>,
        bounds: At<Area>,
        effects: At<List<EffectDesc>>,
        tweens: List<EffectTweenDesc>,
    }
}

description! {
    FollowDesc, "Follow" {
        node: Name,
        jump: bool,
    }
    mirrors Follow {
        smoothing: Length,
        dead_zone: Size,
        offset: Point,
    }
}

variants!(EffectDesc { Outline(OutlineDesc), Lighting(LightingDesc), Shader(Name), Blur(BlurDesc), DropShadow(DropShadowDesc), Bloom(BloomDesc), Grade(GradeDesc) });

description! {
    OutlineDesc, "Outline" {
        layers: List<Name>,
    }
    mirrors Outline {
        color: Color,
        width: Width,
        corners: Variant<Corners>,
        units: Variant<OutlineUnits>,
        threshold: Fraction,
        gap: Width,
        softness: Width,
        fill: Color,
        show: Variant<Show>,
        overlap: Variant<Overlap>,
    }
}

description! {
    LightingDesc, "Lighting" {}
    mirrors Lighting {
        ambient: Color,
        bands: Bands,
    }
    then {
        shadows: List<Name>,
        sun: Rc<SunDesc>,
    }
}

description! {
    SunDesc, "Sun" {}
    mirrors Sun {
        color: Color,
        angle: Number,
        length: Length,
        fade: Fraction,
    }
}

description! {
    BlurDesc, "Blur" {}
    mirrors Blur {
        radius: Width,
    }
}

description! {
    DropShadowDesc, "DropShadow" {
        layers: List<Name>,
    }
    mirrors DropShadow {
        offset: Point,
        blur: Width,
        color: Color,
    }
}

description! {
    BloomDesc, "Bloom" {
        layers: List<Name>,
    }
    mirrors Bloom {
        radius: Width,
        intensity: Length,
    }
}

description! {
    GradeDesc, "Grade" {}
    mirrors Grade {
        saturation: Length,
        contrast: Length,
        brightness: Length,
        tint: Color,
        vignette: Fraction,
        vignette_color: Color,
    }
}

description! {
    EffectTweenDesc, "Tween" {
        from: EffectDesc,
        to: EffectDesc,
    }
    mirrors Tween {
        seconds: Length,
        delay: Seconds,
        ease: Variant<Ease>,
        repeat: Variant<Repeat>,
    }
}

description! {
    MaterialDesc, "Material" {
        fragment: File,
        uniforms: Map<Uniform>,
        textures: Map<InputDesc>,
    }
}

variants!(InputDesc { Image(File), Target(Name) });

description! {
    NodeDesc, "Node" {
        name: Name,
        prefab: File,
    }
    mirrors Node {
        position: Point,
        rotation: Number,
        scale: Factor,
        opacity: Fraction,
        visible: bool,
        z: Number,
        y_sort: bool,
        hotspot: bool,
        clip: bool,
        flatten: bool,
        pin: Point,
        parallax: Factor,
    }
    then {
        layers: List<Name>,
        outline: Rc<Short<NodeOutlineDesc>>,
        tags: List<Name>,
        data: Data,
        age: Seconds,
        sprite: Rc<Short<SpriteDesc>>,
        text: Rc<Short<TextDesc>>,
        shape: Rc<ShapeDesc>,
        particles: Rc<ParticlesDesc>,
        trail: Rc<TrailDesc>,
        body: Rc<BodyDesc>,
        tilemap: Rc<Short<TilemapDesc>>,
        tiles: Rc<TilesDesc>,
        light: Rc<LightDesc>,
        unlit: bool,
        foot: Size,
        panel: Rc<PanelDesc>,
        widget: Rc<WidgetDesc>,
        looks: Rc<LooksDesc>,
        tweens: List<TweenDesc>,
        children: Nodes<NodeDesc>,
    }
}

description! {
    NodeOutlineDesc, "Outline" {}
    mirrors NodeOutline {
        color: Color,
        width: Width,
    }
}

description! {
    SpriteDesc, "Sprite" {
        image: File,
        region: At<Part>,
        target: Name,
        atlas: File,
        grid: At<Cell>,
        animations: Map<AnimationDesc>,
        frame: At<FrameChoice>,
        animation: Name,
        speed: Number,
        once: bool,
        start: Seconds,
    }
    mirrors Sprite {
        anchor: Point,
        tint: Color,
        flip_x: bool,
        flip_y: bool,
        blend: Variant<Blend>,
        filter: Variant<Filter>,
    }
    then {
        size: Size,
        slice: Borders,
        tiled: Size,
        repeat: Variant<Axes>,
        stroke: Rc<StrokeDesc>,
        normals: File,
        material: Name,
        uniforms: Map<Uniform>,
    }
    exclusive [image, atlas, target], [region, grid, atlas, target], [frame, animation],
        [size, tiled], [size, repeat], [slice, tiled], [slice, repeat]
}

description! {
    AnimationDesc, "Animation" {
        frames: List<Index>,
        fps: Positive,
        seconds: List<Seconds>,
    }
    exclusive [fps, seconds]
}

description! {
    StrokeDesc, "Stroke" {}
    mirrors Stroke {
        color: Color,
        width: Width,
        align: Variant<Align>,
        softness: Width,
        corners: Variant<Corners>,
        units: Variant<StrokeUnits>,
    }
}

description! {
    TextDesc, "Text" {
        text: Name,
        spans: List<Short<SpanDesc>>,
        font: Fonts,
    }
    mirrors Text {
        size: Length,
        weight: Weight,
        color: Color,
        align: Variant<TextAlign>,
        wrap: Length,
        line_height: Length,
        anchor: Point,
        reveal: Fraction,
    }
}

description! {
    SpanDesc, "Span" {
        text: Name,
    }
    mirrors Span {
        color: Color,
        size: Length,
        weight: Weight,
    }
}

description! {
    ShapeDesc, "Shape" {
        rect: Size,
        radius: Length,
        circle: Length,
        polygon: At<List<Point>>,
        line: At<List<Point>>,
        width: Length,
    }
    mirrors Shape {
        color: Color,
        anchor: Point,
        blend: Variant<Blend>,
    }
    exclusive [rect, circle, polygon, line], [radius, circle, polygon, line], [width, rect, circle, polygon]
}

description! {
    ParticlesDesc, "Particles" {
        image: File,
    }
    mirrors Particles {
        count: Count,
        rate: Length,
        emitting: bool,
        space: Variant<Space>,
        seed: Index,
        burst: bool,
        lifetime: Lifetime,
        area: Size,
        speed: Spread,
        angle: Spread,
        gravity: Point,
        spin: Spread,
        scale: Spread,
        grow: Number,
        fade: Fade,
        tint: Color,
        end_tint: Color,
        blend: Variant<Blend>,
    }
}

description! {
    TrailDesc, "Trail" {}
    mirrors Trail {
        seconds: Length,
        width: Length,
        color: Color,
        blend: Variant<Blend>,
    }
}

description! {
    BodyDesc, "Body" {
        rect: Size,
        circle: Length,
        capsule: Size,
        polygon: At<List<Point>>,
        line: At<List<Point>>,
    }
    mirrors Body {
        offset: Point,
        sensor: bool,
        one_way: bool,
        moves: bool,
        slope: Length,
        step: Length,
    }
    then {
        ignores: List<Name>,
    }
    exclusive [rect, circle, capsule, polygon, line]
}

description! {
    LightDesc, "Light" {}
    mirrors Light {
        color: Color,
        intensity: Length,
        radius: Length,
        size: Length,
        height: Length,
        cone: Sweep,
        feather: Fraction,
        flicker: Fraction,
        shadows: bool,
    }
    then {
        image: File,
    }
}

description! {
    TilemapDesc, "Tilemap" {
        file: File,
        level: Name,
        in_world: bool,
        overrides: Map<NodeDesc>,
    }
}

description! {
    TilesDesc, "Tiles" {
        file: File,
        level: Name,
        layer: At<Index>,
    }
    mirrors TileLayer {
        tint: Color,
        solid: bool,
    }
    then {
        passable: List<Name>,
        cells: List<Name>,
    }
}

description! {
    PanelDesc, "Panel" {}
    mirrors Panel {
        direction: Variant<Direction>,
        columns: Columns,
        gap: Gap,
        padding: Borders,
        align: Variant<ItemAlign>,
        justify: Variant<Justify>,
        width: Length,
        height: Length,
        grow: Length,
        free: bool,
        anchor: Point,
        scroll: Point,
    }
}

description! {
    WidgetDesc, "Widget" {}
    mirrors Widget {
        kind: Variant<WidgetKind>,
        value: Fraction,
        step: Fraction,
        enabled: bool,
    }
}

description! {
    LooksDesc, "Looks" {
        normal: Rc<PoseDesc>,
        off: Rc<PoseDesc>,
        on: Rc<PoseDesc>,
        hover: Rc<PoseDesc>,
        press: Rc<PoseDesc>,
        disabled: Rc<PoseDesc>,
    }
    mirrors Looks {
        seconds: Length,
    }
}

description! {
    TweenDesc, "Tween" {
        from: Rc<PoseDesc>,
        to: Rc<PoseDesc>,
    }
    mirrors Tween {
        seconds: Length,
        delay: Seconds,
        ease: Variant<Ease>,
        repeat: Variant<Repeat>,
    }
}

description! {
    PoseDesc, "Pose" {}
    mirrors Pose {
        position: Point,
        rotation: Number,
        scale: Factor,
        opacity: Fraction,
        tint: Color,
        outline_color: Color,
        outline_width: Width,
        reveal: Fraction,
    }
}

description! {
    ActionDesc, "Action" {
        on: List<AnyControl>,
        left: List<Button>,
        right: List<Button>,
        up: List<Button>,
        down: List<Button>,
    }
    mirrors Action {
        dead_zone: Fraction,
    }
    then {
        players: List<ShortAction>,
    }
}

description! {
    SoundDesc, "Sound" {
        file: File,
        group: Name,
    }
    mirrors Sound {
        volume: Length,
        pitch: Lifetime,
        repeat: bool,
        range: Positive,
    }
}

/// The axes along which a sprite repeats without end.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Axes {
    X,
    Y,
    Both,
}

/// Which frame of a sheet a sprite shows.
#[derive(Clone)]
pub enum FrameChoice {
    Index(u32),
    Named(Word),
}

impl Syntax for FrameChoice {
    type Value = Self;

    fn expected() -> String {
        "a frame's name, or its index from 0".to_owned()
    }

    fn write(choice: &Self, out: &mut Writer) -> fmt::Result {
        match choice {
            Self::Index(index) => write!(out, "{index}"),
            Self::Named(name) => Name::write(name, out),
        }
    }

    fn number(number: f64) -> Option<Self> {
        Index::number(number).map(Self::Index)
    }

    fn string(text: &str, reader: &mut Reader) -> Option<Self> {
        Name::string(text, reader).map(Self::Named)
    }
}
