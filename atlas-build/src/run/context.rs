//! The pixel budget, threads and cache that a job runs with.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::run::cache::{Cache, Key};
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::PixelBudget;
use crate::run::threads::Threads;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) budget: &'a PixelBudget<'a>,
    pub(crate) threads: Threads,
    pub(crate) cache: Option<&'a Cache>,
}

impl Context<'_> {
    /// The result that the cache has under `key`, or else that of `make`.
    pub(crate) fn cached<T, E>(
        self,
        key: Key,
        make: impl FnOnce(Context<'_>) -> Result<T, E>,
    ) -> Result<T, E>
    where
        T: Serialize + DeserializeOwned,
        E: From<Diagnostic>,
    {
        match self.recall(key) {
            Some(recalled) => Ok(recalled?),
            None => self.remember(key, 0, make),
        }
    }

    /// A result costs the budget what it cost to make, so that the cache cannot lift a limit.
    pub(crate) fn recall<T: DeserializeOwned>(self, key: Key) -> Option<Result<T, Diagnostic>> {
        let (pixels, value) = self.cache?.get(key)?;
        Some(self.budget.spend(pixels).map(|()| value))
    }

    /// Runs `make`, for which `prepaid` pixels have been spent already, and keeps a good result.
    pub(crate) fn remember<T: Serialize, E>(
        self,
        key: Key,
        prepaid: u64,
        make: impl FnOnce(Context<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let budget = self.budget.account();
        let value = make(Context { budget: &budget, ..self })?;
        if let Some(cache) = self.cache {
            cache.put(key, &(prepaid + budget.spent(), &value));
        }
        Ok(value)
    }
}
