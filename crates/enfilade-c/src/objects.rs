//! The objects that C holds. A handle is a serial number cast to a pointer. No number is used
//! twice, so a freed or mistyped handle is refused rather than followed.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use crate::error::*;

static SERIALS: AtomicUsize = AtomicUsize::new(1);

/// The live objects of type `T`, which C knows as `H`.
pub(crate) struct Objects<H, T> {
    name: &'static str,
    live: RwLock<BTreeMap<usize, Arc<Mutex<T>>>>,
    handle: PhantomData<fn(H)>,
}

impl<H, T> Objects<H, T> {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self { name, live: RwLock::new(BTreeMap::new()), handle: PhantomData }
    }

    pub(crate) fn add(&self, object: T) -> Fallible<*mut H> {
        // The last serial is never given out, because engines use -1 for an invalid handle.
        let serial = SERIALS.fetch_update(Relaxed, Relaxed, |last| last.checked_add(1));
        let serial = serial.map_err(|_| enfilade_runtime::Error::Exhausted)?;
        let object = Arc::new(Mutex::new(object));
        self.live.write().unwrap_or_else(PoisonError::into_inner).insert(serial, object);
        Ok(std::ptr::without_provenance_mut(serial))
    }

    pub(crate) fn with<R>(
        &self,
        handle: *const H,
        work: impl FnOnce(&mut T) -> Fallible<R>,
    ) -> Fallible<R> {
        let live = self.live.read().unwrap_or_else(PoisonError::into_inner);
        let object = live.get(&handle.addr()).cloned().ok_or_else(|| self.refusal(handle))?;
        drop(live);
        let mut object = object.lock().map_err(|_| {
            fail(ENF_ERROR_INTERNAL, format_args!("an earlier bug broke the {}", self.name))
        })?;
        work(&mut object)
    }

    pub(crate) fn free(&self, handle: *mut H) -> EnfResult {
        guard(|| {
            let mut live = self.live.write().unwrap_or_else(PoisonError::into_inner);
            let object = live.remove(&handle.addr());
            if live.is_empty() {
                // An emptied map keeps a node, which a leak checker would report.
                *live = BTreeMap::new();
            }
            drop(live);
            if object.is_some() || handle.is_null() { Ok(()) } else { Err(self.refusal(handle)) }
        })
    }

    fn refusal(&self, handle: *const H) -> Failure {
        if handle.is_null() {
            fail(ENF_ERROR_NULL, format_args!("`{}` is null", self.name))
        } else {
            fail(ENF_ERROR_STALE, format_args!("`{}` was freed, or is something else", self.name))
        }
    }
}

#[test]
fn a_panic_becomes_an_error_and_breaks_only_its_object() {
    let objects = Objects::<(), u8>::new("thing");
    let [struck, other] = [1, 2].map(|it| objects.add(it).ok().unwrap());
    assert_eq!(guard(|| objects.with(struck, |_| panic!("oops"))), ENF_ERROR_INTERNAL);
    assert_eq!(unsafe { std::ffi::CStr::from_ptr(enf_last_error()) }, c"a bug in Enfilade: oops");
    assert_eq!(guard(|| objects.with(struck, |_| Ok(()))), ENF_ERROR_INTERNAL);
    assert_eq!(guard(|| objects.with(other, |_| Ok(()))), ENF_OK);
    assert_eq!(objects.free(struck), ENF_OK);
}
