//! An example of each variant of the enums that grow.
//!
//! Another crate cannot match those enums exhaustively. An engine's binding can go through these
//! lists in a test, to learn that a release has a variant which it does not handle.

use alloc::vec::Vec;
use core::time::Duration;

use crate::enums::NamedEnum;
use crate::tables::Id;
use crate::{
    Advice, Answer, Denial, EnemyId, Error, Event, EventKind, Interruption, LoadError, Reason,
    Shot, SpreadShape,
};

/// Lists the examples, and does not compile if a variant has none.
macro_rules! one_of_each {
    ($enum:ident: $($variant:ident $(($($item:tt)*))? $({$($field:tt)*})?),* $(,)?) => {{
        let _is_complete = |example: $enum| match example {
            $($enum::$variant { .. } => {})*
        };
        Vec::from([$($enum::$variant $(($($item)*))? $({$($field)*})?),*])
    }};
}

/// An event of each kind, by the first enemy and about first rows.
pub fn events() -> Vec<Event> {
    let (time, along) = (Duration::from_secs(1), [1.0, 0.0, 0.0]);
    let shot = Shot {
        origin: [0.0; 3],
        aim: along,
        direction: along,
        speed: None,
        damage: 1.0,
        bullet: 0,
        pellet: 0,
        miss: false,
        weapon: Some(Id::new(0)),
    };
    let kinds = one_of_each!(EventKind:
        TicketGranted { pool: Id::new(0), tickets: 1, waited: time },
        TicketReleased(Id::new(0)),
        Shot(shot),
        ReloadStarted(time),
        AttackStarted(Id::new(0)),
        AttackLanded { attack: Id::new(0), damage: 1.0, point: along, blast_radius: None },
        AttackEnded(Id::new(0)),
        Fallback("hide".into()),
        Advice(Advice::Hold),
        WindupStarted(time),
        BurstEnded,
        AttackThrown { attack: Id::new(0), point: along, fuse: time },
        ModifierEnded(Id::new(0)),
    );
    let enemy = EnemyId::from_bits(1 << 32).expect("it is not 0");
    kinds
        .into_iter()
        .map(|kind| Event { time, enemy, user_data: 0, target: None, kind, cut_short: None })
        .collect()
}

/// Each advice.
pub fn advice() -> Vec<Advice> {
    Advice::VARIANTS.to_vec()
}

/// Each reason.
pub fn reasons() -> Vec<Reason> {
    Reason::VARIANTS.to_vec()
}

/// Each interruption.
pub fn interruptions() -> Vec<Interruption> {
    Interruption::VARIANTS.to_vec()
}

/// Each shape of spread.
pub fn spread_shapes() -> Vec<SpreadShape> {
    SpreadShape::VARIANTS.to_vec()
}

/// Each denial.
pub fn denials() -> Vec<Denial> {
    Denial::VARIANTS.to_vec()
}

/// Each answer.
pub fn answers() -> Vec<Answer> {
    one_of_each!(Answer: Granted, Waiting, Denied(Denial::Outscored))
}

/// Each error.
pub fn errors() -> Vec<Error> {
    one_of_each!(Error:
        StaleHandle, StaleTarget, ForeignRow, MissingRow("row".into()), NoWeapon("row".into()),
        OutOfRange("field"), Exhausted, BadSave(LoadError::Truncated), NoSuchMove,
        BadRecording(LoadError::Truncated),
    )
}
