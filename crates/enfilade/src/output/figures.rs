//! The simulator's figures in words.

/// `8.0%`.
pub(crate) fn percent(part: f64) -> String {
    format!("{:.1}%", 100.0 * part)
}

/// A time to kill, which is `None` if the player outlived runs of this length.
pub(crate) fn lifetime(seconds: Option<f64>, run: f64) -> String {
    seconds.map_or_else(|| format!("over {run} s"), |seconds| format!("{seconds:.1} s"))
}

/// What an archetype with no weapon is given.
pub(crate) fn reference_rifle() -> String {
    let it = enfilade_sim::reference_rifle();
    format!(
        "{}°, {} m/s, {} rpm, {} rounds, {} s reload, damage {}",
        it.spread,
        it.muzzle_velocity.unwrap_or_default(),
        it.fire_rate,
        it.magazine_size,
        it.reload_time,
        it.damage,
    )
}
