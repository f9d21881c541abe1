//! Which bodies overlap, and which have entered or left a sensor.

use std::collections::BTreeSet;

use super::index::{Index, Kind, Solid};
use crate::scene::{NodeId, Scene};

/// A body that has entered or left a sensor. From [`Scene::sense`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    /// The node of the sensor.
    pub sensor: NodeId,
    /// The node of the body. One that has left may have been despawned, and so may the sensor.
    pub body: NodeId,
    /// Whether it came in, rather than went out.
    pub entered: bool,
}

impl Scene {
    /// The nodes whose bodies overlap this node's, sensors included. Touching is not overlapping.
    pub fn overlapping_bodies(&self, id: NodeId) -> Vec<NodeId> {
        self.bodies_in(&self.solids(), id, |_| true).into_iter().collect()
    }

    /// The solid bodies that have entered or left each sensor since the last call.
    ///
    /// One that [`Self::move_and_slide`] has taken right through a sensor both enters and leaves.
    pub fn sense(&mut self) -> Vec<Crossing> {
        let mut now = BTreeSet::new();
        let index = self.solids();
        for &sensor in &index.sensors {
            let bodies = self.bodies_in(&index, sensor, |solid| solid.kind != Kind::Sensor);
            now.extend(bodies.into_iter().map(|body| (sensor, body)));
        }
        drop(index);

        let mut index = self.tree.collision.write();
        let swept = index.take_swept().into_iter().map(|(body, sensor)| (sensor, body));
        let mut visited = now.clone();
        visited.extend(swept.filter(|&(sensor, body)| self.get(sensor).is_some() && self.interact(sensor, body)));
        visited.extend(&index.sensed);
        let crossing = |entered| move |&(sensor, body): &(NodeId, NodeId)| Crossing { sensor, body, entered };
        let entries = visited.difference(&index.sensed).map(crossing(true));
        let crossings = entries.chain(visited.difference(&now).map(crossing(false))).collect();
        index.sensed = now;
        crossings
    }

    fn bodies_in(&self, index: &Index, id: NodeId, wanted: impl Fn(&Solid) -> bool) -> BTreeSet<NodeId> {
        let mut found = BTreeSet::new();
        if let Some(body) = index.body(id) {
            let counts = |solid: &Solid| solid.kind != Kind::Tile && wanted(solid) && self.interact(id, solid.node);
            index.overlaps(&body.parts_in_world(), counts, |solid, _| found.extend([solid.node]));
        }
        found
    }
}
