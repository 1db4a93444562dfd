//! The baked file: frozen bytes that must always load, and damage that never may.

mod sealing;

use enfilade_runtime::tables::TableKind;
use enfilade_runtime::{LoadError, Tables};
use sealing::seal;

/// Never regenerate this: games have files like it.
const V1: &[u8] = include_bytes!("frozen/v1.enf");
const HEADER: usize = 20;

#[test]
fn the_frozen_file_loads_from_any_alignment() {
    for offset in 0..8 {
        let shifted = [&vec![0; offset], V1].concat();
        let tables = Tables::load(&shifted[offset..]).unwrap();
        let veteran = tables.archetypes().by_name("Veteran").unwrap();
        assert_eq!((veteran.accuracy, veteran.aim_tracking_lag), (Some(0.5), Some(0.075)));
        assert_eq!((veteran.sight_grace, veteran.ticket_cost), (0.25, 1));
        assert_eq!(tables.pools().name(veteran.ticket_pool), "fire");
        assert_eq!(tables.attacks().name(veteran.attacks[1]), "rifle_butt");
        assert_eq!(veteran.fallback_tasks[1], ("take_cover".into(), 2.0));
        assert_eq!(tables.weapons().by_name("marksman rifle").unwrap().muzzle_velocity, None);
        let hard = tables.difficulties().by_name("hard").unwrap();
        assert_eq!(*hard.tickets, [(veteran.ticket_pool, 3)]);
    }
}

#[test]
fn every_truncation_is_refused() {
    for length in 0..V1.len() {
        assert_eq!(Tables::load(&V1[..length]).err(), Some(LoadError::Truncated), "{length}");
    }
    assert!(Tables::load(&[V1, &[0]].concat()).is_err());
}

#[test]
fn every_flipped_bit_is_refused() {
    for bit in 0..V1.len() * 8 {
        let mut damaged = V1.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(Tables::load(&damaged).is_err(), "bit {bit}");
    }
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_harmless() {
    let mut refused = 0;
    for bit in 0..(V1.len() - HEADER) * 8 {
        let mut body = V1[HEADER..].to_vec();
        body[bit / 8] ^= 1 << (bit % 8);
        let Ok(tables) = Tables::load(&seal(1, &body)) else {
            refused += 1;
            continue;
        };
        for (_, archetype) in tables.archetypes().iter() {
            assert!(archetype.accuracy.is_some_and(|it| (0.0..=1.0).contains(&it)));
            assert!(tables.pools().get(archetype.ticket_pool).is_some());
            assert!(archetype.attacks.iter().all(|&id| tables.attacks().get(id).is_some()));
        }
        assert!(tables.view(TableKind::Weapons).value(2, 0).is_some());
    }
    assert!(refused > V1.len());
}

#[test]
fn an_unknown_built_in_column_asks_for_an_upgrade() {
    let mut body = V1[HEADER..].to_vec();
    let at = body.windows(8).position(|name| name == b"aim_lead").unwrap();
    body[at..at + 8].copy_from_slice(b"aim_sway");
    let error = Tables::load(&seal(1, &body)).unwrap_err();
    assert_eq!(error, LoadError::NewerField("archetypes.aim_sway".into()));
    assert!(error.to_string().contains("upgrade"));
}

/// Never regenerate this either. It has a curve, substitutes and an optional count.
const CURVES: &[u8] = include_bytes!("frozen/v1-curves.enf");

#[test]
fn curves_and_pairs_load_as_they_were_baked() {
    let tables = Tables::load(CURVES).unwrap();
    let [rifleman, veteran] =
        ["rifleman", "veteran"].map(|it| tables.archetypes().find(it).unwrap());
    let fewest = |id| tables.archetypes().get(id).unwrap().min_bullets_per_fire_task;
    assert_eq!([rifleman, veteran].map(fewest), [Some(3), None]);
    let curve = &tables.archetypes().get(veteran).unwrap().spread_by_distance;
    assert_eq!(**curve, [(4.0, 1.5), (20.0, 1.0)]);
    assert_eq!(*tables.difficulties().by_name("hard").unwrap().substitutes, [(rifleman, veteran)]);
}

#[test]
fn damaged_curves_pairs_and_ranges_are_refused_or_harmless() {
    let loaded = (0..(CURVES.len() - HEADER) * 8).filter_map(|bit| {
        let mut body = CURVES[HEADER..].to_vec();
        body[bit / 8] ^= 1 << (bit % 8);
        Tables::load(&seal(1, &body)).ok()
    });
    for tables in loaded {
        for (_, it) in tables.archetypes().iter().filter(|(_, it)| it.has_gun()) {
            assert!(it.spread_by_distance.is_sorted_by(|a, b| a.0 < b.0));
            assert!(it.spread_by_distance.iter().all(|point| (0.0..=100.0).contains(&point.1)));
            assert!(it.min_bullets_per_fire_task <= Some(it.max_bullets_per_fire_task));
        }
        let mut pairs = tables.difficulties().iter().flat_map(|(_, it)| it.substitutes.iter());
        assert!(pairs.all(|&(_, other)| tables.archetypes().get(other).is_some()));
    }
}
