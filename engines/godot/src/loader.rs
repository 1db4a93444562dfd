//! Teaches Godot the `.enf` file, which is all that `load`, the inspector and an export need.

use std::cell::Cell;

use godot::classes::{IResourceFormatLoader, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;

use crate::problem::OrLog;
use crate::tables::EnfiladeTables;

pub(crate) const EXTENSION: &str = "enf";

thread_local! {
    static REGISTERED: Cell<Option<Gd<EnfiladeLoader>>> = const { Cell::new(None) };
}

pub(crate) fn register() {
    let loader = EnfiladeLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    REGISTERED.set(Some(loader));
}

pub(crate) fn unregister() {
    if let Some(loader) = REGISTERED.take() {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
struct EnfiladeLoader;

#[godot_api]
impl IResourceFormatLoader for EnfiladeLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into()].into()
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == EnfiladeTables::class_id().to_string_name() || class == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        let is_ours = path.get_extension().to_lower() == EXTENSION;
        if is_ours { EnfiladeTables::class_id().to_gstring() } else { GString::new() }
    }

    fn load(&self, path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        let tables = EnfiladeTables::open(&path).or_log_in(&path);
        tables.map_or_else(|| Error::ERR_CANT_OPEN.to_variant(), |tables| tables.to_variant())
    }
}
