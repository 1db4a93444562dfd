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
        /// The gun that it carries. With none, the game hands one over at spawn.
        weapon: Option<WeaponId> = WEAPON,
        /// Shots in one burst. 0 means no gun: it then needs an attack, and the gun's cells may
        /// stay blank.
        max_bullets_per_fire_task: u32 = count(0.0, 1000.0),
        /// It holds fire, and is advised to advance, when its target is further than this.
        max_fire_distance: Option<f32> = for_gun(DISTANCE),
        /// It holds fire, and is advised to retreat, when its target is nearer than this.
        min_fire_distance: f32 = LEAST_DISTANCE,
        /// The pause from the last shot of a burst to the next request for a ticket.
        min_time_between_bursts: Option<f32> = for_gun(seconds(600.0).usually(0.0, 60.0)),
        /// How long it must see its target before it first asks to attack.
        enemy_recognition_time: f32 = seconds(60.0).usually(0.0, 15.0),
        /// 1 shoots with the weapon's own spread, 0.5 with twice that, and 0 wildly.
        accuracy: Option<f32> = for_gun(FRACTION),
        /// Scales the weapon's bullet speed. Slow bullets can be dodged.
        muzzle_velocity_multiplier: Option<f32> =
            for_gun(Field::positive("ratio", 10.0).usually(0.0, 5.0)),
        /// It aims where the target was this long ago.
        aim_tracking_lag: Option<f32> = for_gun(seconds(2.0)),
        /// How far it aims ahead of a moving target: 1 makes up for all its lag and the
        /// bullet's flight.
        aim_lead: f32 = FRACTION.or(Number(0.0)),
        /// Losing sight for less than this does not count as losing it.
        sight_grace: f32 = seconds(10.0).or(Number(0.25)),
        /// A radius added to the circle that its shots land in, the same at any distance.
        max_bullet_spread: f32 = Field::number("m", 0.0, 100.0).or(Number(0.0)),
        /// The pool that it needs a ticket from to fire its gun.
        ticket_pool: PoolId = Field::of(Kind::Scalar(Scalar::row_of(Tickets))).or(Name("fire")),
        /// Tickets that one burst takes. A heavy gunner takes 2; a boss with 0 never queues.
        ticket_cost: u32 = COST,
        /// Multiplies its score when it competes for a ticket.
        ticket_priority: f32 = Field::positive("ratio", 100.0).or(Number(1.0)),
        /// Its attacks besides the gun, the preferred one first: `frag_grenade, rifle_butt`.
        attacks: Arc<[AttackId]> = Field::of(Kind::List(Scalar::row_of(Attacks))).or(Nothing),
        /// What it does when it is denied a ticket, by weight: `reposition:3, taunt:1`. The names
        /// are the game's own.
        fallback_tasks: Arc<[(Arc<str>, f32)]> =
            Field::of(Kind::WEIGHTS).within(0.0, 1_000_000.0).or(Name("reposition")),
        /// The least time between two of its fallback tasks.
        fallback_interval: f32 = Field::positive("s", 600.0).usually(0.0, 120.0).or(Number(3.0)),
        /// The fewest shots in a burst. Each burst then has any length from this to the max.
        min_bullets_per_fire_task: Option<u32> = count(1.0, 1000.0).or(Nothing),
        /// The longest pause between bursts. Each pause then lasts from the min to this.
        max_time_between_bursts: Option<f32> =
            seconds(600.0).usually(0.0, 60.0).or(Nothing),
        /// The warning that the player gets before each burst, such as a laser or a shout. It holds
        /// its ticket meanwhile.
        burst_windup: f32 = WINDUP,
        /// Lengthens the warning of a burst that starts off its target's screen.
        off_screen_windup: f32 = WINDUP,
        /// How many shots miss on purpose, each time it has recognised a target.
        warning_shots: u32 = count(0.0, 1000.0).or(Number(0.0)),
        /// How long its aim takes to tighten. Only time in which it has recognised a target and
        /// could fire at it counts.
        aim_settle_time: f32 = SPELL,
        /// How many times wider its shots scatter before its aim starts to settle. It needs a
        /// settle time.
        unsettled_spread: f32 =
            Field::number("ratio", 1.0, 100.0).usually(1.0, 20.0).or(Number(3.0)),
        /// How many times wider its shots scatter at each distance, nearest first:
        /// `4 m: 2, 20 m: 1`. Straight lines join the points, and the first and last hold beyond.
        spread_by_distance: Arc<[(f32, f32)]> =
            Field { kind: Kind::CURVE, ..Field::number("m", 0.0, 100.0) }.or(Nothing),
        /// How long it keeps firing at the spot where it lost sight of its target.
        suppress_time: f32 = SPELL,
        /// The share of its fallbacks in which it fires a harmless burst, without a ticket, instead
        /// of doing a task.
        fallback_fire: f32 = FRACTION.or(Number(0.0)),
        /// Its recognition time when it turns from a target that it knew to another in sight. With
        /// none, it takes the full time.
        retarget_time: Option<f32> = seconds(60.0).usually(0.0, 15.0).or(Nothing),
        /// Yes keeps it the same on every difficulty, as the player's allies should be.
        ignores_difficulty: bool = YES_OR_NO,
        /// The modifiers that it always has: `elite, armoured`.
        modifiers: Arc<[ModifierId]> = Field::of(Kind::List(Scalar::row_of(Modifiers))).or(Nothing),
    }

    /// A gun.
    Weapon in Weapons {
        /// The angle from the line of aim to the edge of the cone: half the cone's width.
        spread: f32 = ANGLE,
        /// The speed of its bullets, or `hitscan` for bullets that arrive at once.
        muzzle_velocity: Option<f32> =
            Field::positive("m/s", 100_000.0).usually(2.0, 10_000.0).absent(Absent::ForHitscan),
        /// Shots a minute within a burst.
        fire_rate: f32 = Field::positive("rpm", 60_000.0).usually(6.0, 12_000.0),
        /// Shots between reloads.
        magazine_size: u32 = count(1.0, 65_535.0),
        /// How long an empty magazine takes to replace. It runs alongside the pause between bursts.
        reload_time: f32 = seconds(600.0).usually(0.0, 60.0),
        /// Damage of each pellet that hits.
        damage: f32 = DAMAGE,
        /// Pellets in each shot. Each one scatters on its own.
        pellets: u32 = count(1.0, 255.0).or(Number(1.0)),
        /// Each shot widens the spread of the next by this.
        recoil_per_shot: f32 = ANGLE.or(Number(0.0)),
        /// The most that recoil can add to the spread.
        max_recoil: f32 = ANGLE.or(Number(10.0)),
        /// How fast recoil fades between bursts.
        recoil_recovery: f32 = Field::number("deg/s", 0.0, 3600.0).or(Number(10.0)),
        /// `even` covers the whole cone alike. `centred` puts most shots near its middle.
        spread_shape: SpreadShape = Field::choice("even\ncentred").or(Name("even")),
        /// How tall its spread is for its width. At 0 every shot is level, as a 2D game needs.
        vertical_spread: f32 = FRACTION.or(Number(1.0)),
    }

    /// The rules of a ticket pool, which limits how many enemies attack at once.
    Pool in Tickets {
        /// How many tickets there are. 0 switches this type of attack off.
        tickets: u32 = count(0.0, 65_535.0),
        /// Yes gives each target this many tickets; no shares them among all targets.
        per_target: bool = YES_OR_NO,
        /// How often free tickets go to the best-scoring enemies.
        rescore_interval: f32 = Field::number("s", 0.01, 10.0).or(Number(0.5)),
        /// The least time between the first shots of two holders, so that they make no wave.
        stagger: f32 = seconds(10.0).or(Number(0.2)),
        /// A used ticket rests this long before anyone gets it again.
        cooldown: f32 = COOLDOWN.or(Number(0.0)),
        /// A ticket comes back after this if the game forgets to release it, prolongs a windup, or
        /// holds a burst's fire.
        max_hold_time: f32 = Field::positive("s", 600.0).usually(0.0, 180.0).or(Number(5.0)),
        /// How much nearer enemies are preferred. At 0.1, one at 10 m scores half as much as one
        /// at arm's length.
        distance_weight: f32 = Field::number("per m", 0.0, 100.0).or(Number(0.1)),
        /// How much waiting raises the score. At 1, a second's wait doubles it.
        wait_weight: f32 = Field::number("per s", 0.0, 100.0).or(Number(1.0)),
        /// How much enemies on their target's screen are preferred. At 1, they score double.
        on_screen_weight: f32 = Field::number("", 0.0, 100.0).or(Number(1.0)),
        /// Once a target has taken this much damage within the mercy time, this pool's shots at it
        /// miss on purpose. 0 shows no mercy.
        mercy_damage: f32 = DAMAGE.or(Number(0.0)),
        /// How far back damage counts towards mercy, and how long mercy then lasts.
        mercy_time: f32 = Field::positive("s", 60.0).usually(0.0, 15.0).or(Number(1.0)),
    }

    /// A grenade, a blow, or a burst from a second gun.
    Attack in Attacks {
        /// The pool that it needs a ticket from.
        ticket_pool: PoolId = Field::of(Kind::Scalar(Scalar::row_of(Tickets))),
        /// Tickets that it takes. With 0 it never queues.
        ticket_cost: u32 = COST,
        /// It is not used on a target nearer than this.
        min_distance: f32 = LEAST_DISTANCE,
        /// It is not used on a target further than this.
        max_distance: f32 = DISTANCE,
        /// The warning that the player gets, from its start until it lands, is thrown or fires.
        windup: f32 = seconds(600.0).usually(0.0, 30.0).or(Number(0.0)),
        /// How long the whole attack takes, windup included.
        duration: f32 = seconds(600.0).usually(0.0, 60.0),
        /// How long after it ends the same enemy can use it again.
        cooldown: f32 = COOLDOWN,
        /// Damage when it lands.
        damage: f32 = DAMAGE.or(Number(0.0)),
        /// Yes makes it land once it has started, even if the target gets out of range or sight.
        committed: bool = YES_OR_NO,
        /// It hurts only this close to where the target stood when it started or, with a fuse, when
        /// it was thrown. With none, it hurts wherever the target is.
        blast_radius: Option<f32> = DISTANCE.usually(0.0, 50.0).or(Nothing),
        /// A second gun, which it fires after its windup instead of landing. The archetype aims it,
        /// and it has its own magazine.
        weapon: Option<WeaponId> = WEAPON,
        /// Shots that its weapon fires.
        bullets: u32 = count(1.0, 1000.0).or(Number(1.0)),
        /// How long after its windup it lands, whatever becomes of the thrower.
        fuse: f32 = SPELL,
    }

    /// Scales over all the enemies. A scaled value is clamped to its field's range.
    Difficulty in Difficulties {
        /// Multiplies accuracy.
        accuracy_scale: f32 = SCALE,
        /// Multiplies the radius of the circle that shots land in.
        bullet_spread_scale: f32 = SCALE,
        /// Multiplies the recognition time.
        recognition_time_scale: f32 = SCALE,
        /// Multiplies the pause between bursts.
        burst_gap_scale: f32 = SCALE,
        /// Multiplies the tracking lag.
        tracking_lag_scale: f32 = SCALE,
        /// Multiplies bullet speed.
        muzzle_velocity_scale: f32 = SPEED_SCALE,
        /// Multiplies the damage of guns and attacks.
        damage_scale: f32 = SCALE,
        /// Replaces the sizes of these pools: `fire:3, grenade:2`.
        tickets: Arc<[(PoolId, u32)]> =
            Field::of(Kind::Map(Scalar::row_of(Tickets), Scalar::Integer)).within(0.0, 65_535.0).or(Nothing),
        /// Multiplies the windups of guns and attacks.
        windup_scale: f32 = SCALE,
        /// Multiplies the damage at which pools show mercy.
        mercy_damage_scale: f32 = SCALE,
        /// Enemies that another archetype fights in place of: `rifleman:veteran` makes every
        /// rifleman a veteran.
        substitutes: Arc<[(ArchetypeId, ArchetypeId)]> =
            Field::of(Kind::Map(Scalar::row_of(Archetypes), Scalar::row_of(Archetypes))).or(Nothing),
    }

    /// Scales over one enemy, such as an elite or one who flinches. They multiply with those of its
    /// other modifiers and of the difficulty.
    Modifier in Modifiers {
        /// How long it lasts once the game has added it. With none, it lasts until it is removed.
        duration: Option<f32> = Field::positive("s", 3600.0).usually(0.0, 180.0).or(Nothing),
        /// Multiplies its accuracy.
        accuracy_scale: f32 = SCALE,
        /// Multiplies the radius of the circle that its shots land in.
        bullet_spread_scale: f32 = SCALE,
        /// Multiplies its recognition time.
        recognition_time_scale: f32 = SCALE,
        /// Multiplies its pause between bursts.
        burst_gap_scale: f32 = SCALE,
        /// Multiplies its tracking lag.
        tracking_lag_scale: f32 = SCALE,
        /// Multiplies the speed of its bullets.
        muzzle_velocity_scale: f32 = SPEED_SCALE,
        /// Multiplies the damage of its guns and attacks.
        damage_scale: f32 = SCALE,
        /// Multiplies the windups of its guns and attacks.
        windup_scale: f32 = SCALE,
        /// Multiplies the damage at which its own shots show mercy. At 0 they never do.
        mercy_damage_scale: f32 = SCALE,
    }
}

impl Archetype {
    /// Whether it fires a gun at all.
    pub fn has_gun(&self) -> bool {
        self.max_bullets_per_fire_task > 0
    }
}
