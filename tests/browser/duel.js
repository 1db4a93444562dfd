// A small project with one test that holds and one that is broken. The player outlives any test in `duel`.
export const DUEL = {
  archetypes: `Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag
    rifleman,9,20,0.5,0.2,0.33,0.5,0.075`,
  encounters: `Name,Enemies,EnemyMovement,PlayerHealth,MinTimeToKill,MaxTimeToKill
    duel,rifleman@10m,stand,100000,,
    ambush,rifleman:2@10m,stand,100,0.1,0.2`,
};
