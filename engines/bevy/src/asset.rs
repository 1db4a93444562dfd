//! A baked file as an asset.

use std::ops::Deref;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_reflect::TypePath;
use enfilade_runtime::Tables;

/// The tables of one `.enf` file. Tables that are embedded in the game become one with `into`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BakedTables(Arc<Tables>);

impl BakedTables {
    pub(crate) fn is_same_bake(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Tables> for BakedTables {
    fn from(tables: Tables) -> Self {
        Self(Arc::new(tables))
    }
}

impl Deref for BakedTables {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        &self.0
    }
}

/// Bevy logs its errors, and keeps the asset that it had.
#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = BakedTables;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<BakedTables> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Tables::load(&bytes).map(Into::into).map_err(std::io::Error::other)
    }

    fn extensions(&self) -> &[&str] {
        &["enf"]
    }
}
