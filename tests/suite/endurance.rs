//! A long session leaks nothing, by the driver's and the allocators' own counts, and ends on the right picture.

use std::alloc::{GlobalAlloc, Layout, System};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use khronos_egl::{DynamicInstance, EGL1_5};
use limn2d::{Headless, Scene};

use crate::project::Project;

/// Makes Mesa hand out a deleted object's name again at once, as other drivers do, which shows up stale bindings.
const REUSE_NAMES: &str = "force_gl_names_reuse";
/// For Rust's heap, where the atlas's hash table may double once, and for the whole process's, where llvmpipe's pools
/// swing by half a megabyte.
const SLACK_BYTES: [usize; 2] = [64 << 10, 1 << 20];

const FILE: &str = r#"(
    size: (64, 48),
    materials: {MATERIAL},
    cameras: [
        (target: "map", viewport: (0, 0, 0.5, 0.5), zoom: 0.5),
        (clear: "navy", effects: [Outline(color: "gold", width: 5, show: Visible), EFFECT]),
    ],
    nodes: [
        (name: "dot", position: (PLACE, 20), scale: 2, layers: ["OUTLINE"], sprite: (image: "dot.png")),
        (position: (16, 36), sprite: (image: "dot.png", STROKE)),
        (position: (30, 24), text: (text: "PLACE", size: 12)),
        (position: (48, 36), sprite: (target: "map")),
    ],
)"#;

/// One step in 125 has a shader and a stroke, since compiling and baking are slow.
fn load(project: &Project, step: u32, shader: &str) -> Scene {
    let material = format!(r#""wave": (fragment: "{shader}", uniforms: {{"Amount": 1}})"#);
    let mut text = FILE.replace("PLACE", &(20 + step % 10).to_string());
    for (blank, slow) in [("MATERIAL", &*material), ("EFFECT", r#"Shader("wave")"#), ("STROKE", "stroke: ()")] {
        text = text.replace(blank, if step.is_multiple_of(125) { slow } else { "" });
    }
    project.load(text).unwrap()
}

/// Live textures, framebuffers, buffers, programs and shaders in the current context.
fn gl_objects() -> [usize; 5] {
    // SAFETY: the system's libEGL is trusted to be what its name says.
    let egl = unsafe { DynamicInstance::<EGL1_5>::load_required() }.unwrap();
    ["glIsTexture", "glIsFramebuffer", "glIsBuffer", "glIsProgram", "glIsShader"].map(|name| {
        // SAFETY: each of these takes a name and gives a boolean.
        let is_live: extern "system" fn(u32) -> u8 =
            unsafe { std::mem::transmute(egl.get_proc_address(name).unwrap()) };
        (1..10_000).filter(|&name| is_live(name) != 0).count()
    })
}

struct Counting(AtomicUsize);

thread_local! {
    static ALLOCATIONS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

#[global_allocator]
static RUST_HEAP: Counting = Counting(AtomicUsize::new(0));

// SAFETY: each call goes to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(layout.size(), Relaxed);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The bytes in use by Rust, and by the whole process with its driver.
fn heap_bytes() -> [usize; 2] {
    #[repr(C)]
    struct Counts([usize; 10]);
    // SAFETY: this is glibc's signature, and the call has no conditions.
    unsafe extern "C" {
        safe fn mallinfo2() -> Counts;
    }
    let Counts([_, _, _, _, mapped, _, _, in_arenas, _, _]) = mallinfo2();
    [RUST_HEAP.0.load(Relaxed), mapped + in_arenas]
}

/// Runs `step` to warm up and then 1,000 times, in a process where nothing else runs. Gives `None` in its parent.
fn stays_level(test: &str, mut step: impl FnMut(&mut Headless, u32)) -> Option<Headless> {
    if std::env::var_os(REUSE_NAMES).is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let output = alone.args(["--exact", &format!("endurance::{test}")]).env(REUSE_NAMES, "true").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{report}");
        return None;
    }
    let mut gl = Headless::new().unwrap();
    let [(objects_before, heap_before), (objects, heap)] = [0..=250, 251..=1250].map(|steps| {
        steps.for_each(|number| step(&mut gl, number));
        gl.finish();
        (gl_objects(), heap_bytes())
    });
    assert!(objects.iter().all(|&count| count > 0), "{objects:?}");
    assert_eq!(objects, objects_before);
    let level = (0..2).all(|which| heap[which] < heap_before[which] + SLACK_BYTES[which]);
    assert!(level, "the heaps grew from {heap_before:?} to {heap:?} bytes");
    Some(gl)
}

fn assert_draws_as_if_fresh(mut gl: Headless, running: &Scene, fresh: &Scene) {
    let expected = Headless::new().unwrap().render(fresh, 64, 48).unwrap();
    // A stale binding shows only from the second frame on.
    for _ in 0..2 {
        assert!(gl.render(running, 64, 48).unwrap().rgba() == expected.rgba());
    }
}

#[test]
fn a_thousand_reloads_leave_no_trace() {
    let project = Project::new();
    let wave = String::from_utf8(project.read("wave.frag")).unwrap();
    project.write("uncompilable.frag", wave.replace("* Glow", "* Glue"));
    project.write("unlinkable.frag", wave.replace("uv", "unknown_varying"));
    let mut running = load(&project, 0, "wave.frag");
    let gl = stays_level("a_thousand_reloads_leave_no_trace", |gl, step| {
        for broken in ["uncompilable.frag", "unlinkable.frag"].into_iter().filter(|_| step.is_multiple_of(125)) {
            assert!(gl.check(&load(&project, step, broken)).is_err());
        }
        running.merge(load(&project, step, "wave.frag"));
        gl.draw(&running, 64, 48).unwrap();
    });
    gl.into_iter().for_each(|gl| assert_draws_as_if_fresh(gl, &running, &load(&project, 1250, "wave.frag")));
}

#[test]
fn a_thousand_resizes_leave_no_trace() {
    let project = Project::new();
    let running = load(&project, 0, "wave.frag");
    let gl = stays_level("a_thousand_resizes_leave_no_trace", |gl, step| {
        // The same round of sizes again and again, with 1x1 among them.
        let turn = step % 125;
        gl.draw(&running, 1 + turn * 37 % 150, 1 + turn * 53 % 110).unwrap();
    });
    gl.into_iter().for_each(|gl| assert_draws_as_if_fresh(gl, &running, &load(&project, 0, "wave.frag")));
}

#[test]
fn a_steady_frame_of_the_forest_allocates_nothing() {
    let mut scene = Scene::read("scenes/forest.ron", &mut limn2d::Files::default()).unwrap();
    let mut gl = Headless::new().unwrap();
    // Lists grow until the swaying plants and the fireflies have shown the most that they need.
    let [_, steady] = [0.25, 1.0 / 60.0].map(|step| {
        let before = ALLOCATIONS.get();
        for _ in 0..60 {
            scene.update(step);
            gl.draw(&scene, 480, 270).unwrap();
        }
        ALLOCATIONS.get() - before
    });
    assert_eq!(steady, 0);
}
