//! Shares work out among the processor's cores. A browser gives it only one.

#[cfg(not(target_arch = "wasm32"))]
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

#[derive(Default)]
pub(crate) struct Workers {
    /// It starts when it is first needed. In rayon's global pool, a frame would wait for the game's own jobs.
    #[cfg(not(target_arch = "wasm32"))]
    pool: std::sync::OnceLock<Option<ThreadPool>>,
}

impl Workers {
    /// Whether there is more than one.
    pub fn are_many(&self) -> bool {
        cfg_select! {
            target_arch = "wasm32" => false,
            _ => self.pool().is_some(),
        }
    }

    /// Does `work` on each item, with its index.
    pub fn for_each<Item: Send>(&self, items: &mut [Item], work: impl Fn(usize, &mut Item) + Sync) {
        let work = |(index, item): (usize, &mut Item)| work(index, item);
        #[cfg(not(target_arch = "wasm32"))]
        if items.len() > 1
            && let Some(pool) = self.pool()
        {
            return pool.install(|| items.par_iter_mut().enumerate().for_each(work));
        }
        items.iter_mut().enumerate().for_each(work);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().build().ok().filter(|pool| pool.current_num_threads() > 1);
        self.pool.get_or_init(start).as_ref()
    }
}
