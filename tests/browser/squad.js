// A project in which a grenade outlasts its thrower, a friend walks into a burst, and an officer has only a second gun.
export const SQUAD = {
  archetypes: `Name,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Attacks
    gunner,gun,30,20,2,0.2,0.5,1,0,
    bomber,,0,,,0.2,,,,bomb
    dog,,0,,,0.2,,,,bite
    officer,,0,,,0.2,0.8,1,0,draw`,
  weapons: "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage,SpreadShape,VerticalSpread\ngun,3,300,600,30,2,8,centred,0",
  attacks: `Name,MaxDistance,Windup,Duration,Cooldown,Damage,TicketPool,BlastRadius,Fuse,Weapon,Bullets
    bite,2,0.3,0.6,1,30,melee,,,,
    bomb,35,0.5,1,3,40,fire,4,4,,
    draw,10,0.5,1,2,,fire,,,gun,3`,
  tickets: "Name,Tickets,MaxHoldTime\nfire,2,3.5\nmelee,1,",
  modifiers: "Name,HealthScale\nelite,1.5",
  fields: "Name,Type,Default\nhealth,number,100\nmove_speed,number,4",
  encounters: `Name,Enemies,Arc,EnemyMovement,HoldFireRadius,PlayerHealth,PlayerDamagePerSecond
    last_throw,bomber+elite@15m,,,,,100
    blocked,"dog@19m, gunner@15m",0,advised,0.5,400,`,
};
