//! The fight with modifiers, patterns, a second gun, fuses and held fire, which `levers.rs` replays.

/// Never regenerate this: games have files like it. It was baked from the folder `tiers`.
pub(crate) const TABLES: &[u8] = include_bytes!("../frozen/tiers.enf");
pub(crate) const SCRIPT: &str = include_str!("../frozen/tiers.script");
pub(crate) const HASH: u64 = 0x3FE1_84A0_5FE1_F371;
