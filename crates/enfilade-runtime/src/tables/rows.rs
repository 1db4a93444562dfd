//! The built-in fields. Each is declared here and nowhere else; its doc comment is its help.
//!
//! A default never changes: a baked file leaves out the columns that are at theirs. A new
//! field goes at the end of its row, and is off by default.

use alloc::sync::Arc;

use super::declare::rows;
use super::field::Preset::{Flag, Name, Nothing, Number};
use super::field::{Absent, Field};
use super::kind::{Kind, Scalar};
use super::table_id::TableKind::{Archetypes, Attacks, Modifiers, Tickets, Weapons};
use super::{Id, OwnRow};
use crate::SpreadShape;

/// A handle to an [`Archetype`].
pub type ArchetypeId = Id<Archetype>;
/// A handle to a [`Weapon`].
pub type WeaponId = Id<Weapon>;
/// A handle to a [`Pool`].
pub type PoolId = Id<Pool>;
/// A handle to an [`Attack`].
pub type AttackId = Id<Attack>;
/// A handle to a [`Difficulty`].
pub type DifficultyId = Id<Difficulty>;
/// A handle to a [`Modifier`].
pub type ModifierId = Id<Modifier>;
/// A handle to a row of one of the team's own tables.
pub type OwnId = Id<OwnRow>;

const fn count(min: f64, max: f64) -> Field<'static> {
    Field::of(Kind::INTEGER).within(min, max)
}

const fn seconds(max: f64) -> Field<'static> {
    Field::number("s", 0.0, max)
}

const fn for_gun(field: Field<'static>) -> Field<'static> {
    field.absent(Absent::WithoutGun)
}

const DISTANCE: Field = Field::positive("m", 10_000.0);
const LEAST_DISTANCE: Field = Field::number("m", 0.0, 10_000.0).or(Number(0.0));
const FRACTION: Field = Field::number("ratio", 0.0, 1.0);
const ANGLE: Field = Field::number("deg", 0.0, 45.0);
const DAMAGE: Field = Field::number("", 0.0, 1_000_000.0);
const COST: Field = count(0.0, 255.0).or(Number(1.0));
const COOLDOWN: Field = seconds(600.0).usually(0.0, 180.0);
const SCALE: Field = Field::number("ratio", 0.0, 100.0).usually(0.0, 10.0).or(Number(1.0));
const SPEED_SCALE: Field = Field::positive("ratio", 100.0).usually(0.0, 10.0).or(Number(1.0));
const WEAPON: Field = Field::of(Kind::Scalar(Scalar::row_of(Weapons))).or(Nothing);
const YES_OR_NO: Field = Field::of(Kind::FLAG).or(Flag(false));
const WINDUP: Field = seconds(60.0).usually(0.0, 10.0).or(Number(0.0));
const SPELL: Field = seconds(600.0).usually(0.0, 30.0).or(Number(0.0));

rows! {
    /// A kind of enemy. The gun's numbers are `None` only where it has no gun.
    Archetype in Archetypes {
        /// It carries this gun. With none, the game hands it one when it spawns.
        weapon: Option<WeaponId> = WEAPON,
        /// A burst has this many shots. 0 means that it has no gun and needs an attack, and the
        /// gun's cells may stay blank.
        max_bullets_per_fire_task: u32 = count(0.0, 1000.0),
        /// If its target is further than this, it holds fire and is advised to advance.
        max_fire_distance: Option<f32> = for_gun(DISTANCE),
        /// If its target is nearer than this, it holds fire and is advised to retreat.
        min_fire_distance: f32 = LEAST_DISTANCE,
        /// After a burst, it waits this long before it asks for another turn.
        min_time_between_bursts: Option<f32> = for_gun(seconds(600.0).usually(0.0, 60.0)),
        /// It must see its target for this long before it asks to attack.
        enemy_recognition_time: f32 = seconds(60.0).usually(0.0, 15.0),
        /// At 1 it has the weapon's own spread, at 0.5 twice that, and at 0 it shoots wildly.
        accuracy: Option<f32> = for_gun(FRACTION),
        /// This multiplies the weapon's bullet speed. Slow bullets can be dodged.
        muzzle_velocity_multiplier: Option<f32> =
            for_gun(Field::positive("ratio", 10.0).usually(0.0, 5.0)),
        /// It aims where the target was this long ago.
        aim_tracking_lag: Option<f32> = for_gun(seconds(2.0)),
        /// It aims ahead of a moving target: not at all at 0, and fully at 1.
        aim_lead: f32 = FRACTION.or(Number(0.0)),
        /// It ignores a loss of sight that is shorter than this.
        sight_grace: f32 = seconds(10.0).or(Number(0.25)),
        /// Its shots scatter this much further from its aim, at any distance.
        max_bullet_spread: f32 = Field::number("m", 0.0, 100.0).or(Number(0.0)),
        /// It needs a ticket, which is a turn to attack, from this pool to fire its gun.
        ticket_pool: PoolId = Field::of(Kind::Scalar(Scalar::row_of(Tickets))).or(Name("fire")),
        /// A burst takes this many tickets. With 0 it never waits for a turn.
        ticket_cost: u32 = COST,
        /// The higher this is, the sooner it gets a ticket.
        ticket_priority: f32 = Field::positive("ratio", 100.0).or(Number(1.0)),
        /// It also has these attacks, and prefers the first: `frag_grenade, rifle_butt`.
        attacks: Arc<[AttackId]> = Field::of(Kind::List(Scalar::row_of(Attacks))).or(Nothing),
        /// While it waits for a ticket, it picks one of your game's tasks by weight: `reposition:3,
        /// taunt:1`.
        fallback_tasks: Arc<[(Arc<str>, f32)]> =
            Field::of(Kind::WEIGHTS).within(0.0, 1_000_000.0).or(Name("reposition")),
        /// Its fallback tasks are at least this far apart.
        fallback_interval: f32 = Field::positive("s", 600.0).usually(0.0, 120.0).or(Number(3.0)),
        /// With this, a burst has anything from this many shots to the max.
        min_bullets_per_fire_task: Option<u32> = count(1.0, 1000.0).or(Nothing),
        /// With this, a pause between bursts lasts from the min to this long.
        max_time_between_bursts: Option<f32> =
            seconds(600.0).usually(0.0, 60.0).or(Nothing),
        /// It warns the player for this long before each burst, as with a laser. It holds its
        /// ticket meanwhile.
        burst_windup: f32 = WINDUP,
        /// It warns for this much longer when it is off its target's screen.
        off_screen_windup: f32 = WINDUP,
        /// This many shots miss on purpose each time it recognises a target.
        warning_shots: u32 = count(0.0, 1000.0).or(Number(0.0)),
        /// Its aim takes this long to tighten, counting only the time in which it could fire at a
        /// recognised target.
        aim_settle_time: f32 = SPELL,
        /// Its shots scatter this many times wider at first. This needs an `aim_settle_time`.
        unsettled_spread: f32 =
            Field::number("ratio", 1.0, 100.0).usually(1.0, 20.0).or(Number(3.0)),
        /// With `4 m: 2, 20 m: 1`, its shots scatter twice as wide up to 4 m and as usual from 20
        /// m, and change evenly in between.
        spread_by_distance: Arc<[(f32, f32)]> =
            Field { kind: Kind::CURVE, ..Field::number("m", 0.0, 100.0) }.or(Nothing),
        /// It keeps firing for this long at the spot where it lost sight of its target.
        suppress_time: f32 = SPELL,
        /// It replaces this share of its fallback tasks with a harmless burst, which needs no
        /// ticket.
        fallback_fire: f32 = FRACTION.or(Number(0.0)),
        /// It takes this long to turn from a known target to another in sight. With none, it takes
        /// the full recognition time.
        retarget_time: Option<f32> = seconds(60.0).usually(0.0, 15.0).or(Nothing),
        /// Yes keeps it the same on every difficulty, as the player's allies should be.
        ignores_difficulty: bool = YES_OR_NO,
        /// It always has these modifiers: `elite, armoured`.
        modifiers: Arc<[ModifierId]> = Field::of(Kind::List(Scalar::row_of(Modifiers))).or(Nothing),
    }

    /// A gun.
    Weapon in Weapons {
        /// Shots stray from the line of aim by up to this angle, which is half the cone.
        spread: f32 = ANGLE,
        /// Its bullets fly this fast. With `hitscan`, they arrive at once.
        muzzle_velocity: Option<f32> =
            Field::positive("m/s", 100_000.0).usually(2.0, 10_000.0).absent(Absent::ForHitscan),
        /// A burst fires this many shots a minute.
        fire_rate: f32 = Field::positive("rpm", 60_000.0).usually(6.0, 12_000.0),
        /// It reloads after this many shots.
        magazine_size: u32 = count(1.0, 65_535.0),
        /// A reload takes this long, and runs during the pause between bursts.
        reload_time: f32 = seconds(600.0).usually(0.0, 60.0),
        /// Each pellet that hits does this damage.
        damage: f32 = DAMAGE,
        /// A shot has this many pellets, and each scatters on its own.
        pellets: u32 = count(1.0, 255.0).or(Number(1.0)),
        /// Each shot widens the spread of the next by this.
        recoil_per_shot: f32 = ANGLE.or(Number(0.0)),
        /// Recoil adds at most this to the spread.
        max_recoil: f32 = ANGLE.or(Number(10.0)),
        /// Recoil fades this fast between bursts.
        recoil_recovery: f32 = Field::number("deg/s", 0.0, 3600.0).or(Number(10.0)),
        /// `even` covers the whole cone alike. `centred` puts most shots near its middle.
        spread_shape: SpreadShape = Field::choice("even\ncentred").or(Name("even")),
        /// Its spread is this tall for its width. At 0 every shot is level, as a 2D game needs.
        vertical_spread: f32 = FRACTION.or(Number(1.0)),
    }

    /// Only a few enemies may attack at once. One that has its turn holds a ticket from a pool.
    Pool in Tickets {
        /// The pool has this many tickets. 0 switches its attacks off.
        tickets: u32 = count(0.0, 65_535.0),
        /// Yes gives each target this many tickets; no shares them among all targets.
        per_target: bool = YES_OR_NO,
        /// Free tickets go to the best-scoring enemies this often.
        rescore_interval: f32 = Field::number("s", 0.01, 10.0).or(Number(0.5)),
        /// Two enemies with tickets open fire at least this far apart.
        stagger: f32 = seconds(10.0).or(Number(0.2)),
        /// A used ticket rests this long before anyone gets it again.
        cooldown: f32 = COOLDOWN.or(Number(0.0)),
        /// A ticket comes back after this long if the game keeps it, prolongs a windup or holds
        /// fire.
        max_hold_time: f32 = Field::positive("s", 600.0).usually(0.0, 180.0).or(Number(5.0)),
        /// This favours near enemies. At 0.1, one at 10 m scores half as much as one at arm's
        /// length.
        distance_weight: f32 = Field::number("per m", 0.0, 100.0).or(Number(0.1)),
        /// This favours enemies that have waited. At 1, a second doubles the score.
        wait_weight: f32 = Field::number("per s", 0.0, 100.0).or(Number(1.0)),
        /// This favours enemies on their target's screen. At 1, they score double.
        on_screen_weight: f32 = Field::number("", 0.0, 100.0).or(Number(1.0)),
        /// Once a target takes this much damage within `mercy_time`, this pool's shots at it miss
        /// on purpose. 0 shows no mercy.
        mercy_damage: f32 = DAMAGE.or(Number(0.0)),
        /// Damage counts towards mercy for this long, and mercy lasts as long.
        mercy_time: f32 = Field::positive("s", 60.0).usually(0.0, 15.0).or(Number(1.0)),
    }

    /// A grenade, a blow, or a burst from a second gun.
    Attack in Attacks {
        /// It needs a ticket from this pool.
        ticket_pool: PoolId = Field::of(Kind::Scalar(Scalar::row_of(Tickets))),
        /// It takes this many tickets. With 0 it never waits.
        ticket_cost: u32 = COST,
        /// It is not used on a target nearer than this.
        min_distance: f32 = LEAST_DISTANCE,
        /// It is not used on a target further than this.
        max_distance: f32 = DISTANCE,
        /// The player is warned for this long before it lands, is thrown or fires.
        windup: f32 = seconds(600.0).usually(0.0, 30.0).or(Number(0.0)),
        /// The whole attack takes this long, windup included.
        duration: f32 = seconds(600.0).usually(0.0, 60.0),
        /// The enemy can use it again this long after it ends.
        cooldown: f32 = COOLDOWN,
        /// It does this damage when it lands.
        damage: f32 = DAMAGE.or(Number(0.0)),
        /// Yes makes it land once it has started, even if the target gets out of range or sight.
        committed: bool = YES_OR_NO,
        /// It hurts only this close to where the target stood at its start or, with a fuse, at the
        /// throw. With none, it hurts anywhere.
        blast_radius: Option<f32> = DISTANCE.usually(0.0, 50.0).or(Nothing),
        /// It fires this second gun after its windup, with the archetype's aim and its own
        /// magazine.
        weapon: Option<WeaponId> = WEAPON,
        /// Its weapon fires this many shots.
        bullets: u32 = count(1.0, 1000.0).or(Number(1.0)),
        /// It lands this long after its windup, even if the thrower dies.
        fuse: f32 = SPELL,
    }

    /// A difficulty scales all the enemies. A scaled value stays within its field's range.
    Difficulty in Difficulties {
        /// This multiplies accuracy.
        accuracy_scale: f32 = SCALE,
        /// This multiplies how widely shots scatter.
        bullet_spread_scale: f32 = SCALE,
        /// This multiplies the recognition time.
        recognition_time_scale: f32 = SCALE,
        /// This multiplies the pause between bursts.
        burst_gap_scale: f32 = SCALE,
        /// This multiplies the tracking lag.
        tracking_lag_scale: f32 = SCALE,
        /// This multiplies bullet speed.
        muzzle_velocity_scale: f32 = SPEED_SCALE,
        /// This multiplies the damage of guns and attacks.
        damage_scale: f32 = SCALE,
        /// This gives pools other sizes: `fire:3, grenade:2`.
        tickets: Arc<[(PoolId, u32)]> =
            Field::of(Kind::Map(Scalar::row_of(Tickets), Scalar::Integer)).within(0.0, 65_535.0).or(Nothing),
        /// This multiplies the windups of guns and attacks.
        windup_scale: f32 = SCALE,
        /// This multiplies the damage at which pools show mercy.
        mercy_damage_scale: f32 = SCALE,
        /// This swaps archetypes: `rifleman:veteran` makes every rifleman a veteran.
        substitutes: Arc<[(ArchetypeId, ArchetypeId)]> =
            Field::of(Kind::Map(Scalar::row_of(Archetypes), Scalar::row_of(Archetypes))).or(Nothing),
    }

    /// A modifier scales one enemy, such as an elite. It multiplies with other modifiers and the
    /// difficulty.
    Modifier in Modifiers {
        /// It lasts this long once the game adds it. With none, it lasts until it is removed.
        duration: Option<f32> = Field::positive("s", 3600.0).usually(0.0, 180.0).or(Nothing),
        /// This multiplies its accuracy.
        accuracy_scale: f32 = SCALE,
        /// This multiplies how widely its shots scatter.
        bullet_spread_scale: f32 = SCALE,
        /// This multiplies its recognition time.
        recognition_time_scale: f32 = SCALE,
        /// This multiplies its pause between bursts.
        burst_gap_scale: f32 = SCALE,
        /// This multiplies its tracking lag.
        tracking_lag_scale: f32 = SCALE,
        /// This multiplies the speed of its bullets.
        muzzle_velocity_scale: f32 = SPEED_SCALE,
        /// This multiplies the damage of its guns and attacks.
        damage_scale: f32 = SCALE,
        /// This multiplies the windups of its guns and attacks.
        windup_scale: f32 = SCALE,
        /// This multiplies the damage at which its own shots show mercy. At 0 they never do.
        mercy_damage_scale: f32 = SCALE,
    }
}

impl Archetype {
    /// Whether it fires a gun at all.
    pub fn has_gun(&self) -> bool {
        self.max_bullets_per_fire_task > 0
    }
}
