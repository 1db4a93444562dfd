// @ts-check
// The data from the Rust in drawing/ that both pages draw. This script comes first.
"use strict";

/**
 * In an estimate, null is more than the runs can show.
 * @typedef {{value: number | null, interval: (number | null)[]}} Estimate
 * @typedef {"time_to_kill" | "survival" | "peak_damage" | "damage_per_second" | "damage_taken" | "hit_rate" | "time_to_clear"} Figure
 * @typedef {Record<Figure, Estimate | null> & {horizon: number | null}} Figures
 * @typedef {"still" | "strafe"} Movement
 * @typedef {"hit" | "miss" | "deliberate"} Fate
 * @typedef {{movement: string, speed: number, health: number, radius: number, height: number | null,
 *   regen_delay: number, regen_rate: number, exposed_time: number | null, cover_time: number | null,
 *   damage_per_second: number, reaction_time: number | null, enemy_movement: "follow" | "stand" | "advised",
 *   hold_fire_radius: number | null, recording: string | null}} Scene
 *
 * @typedef {number[][]} Track
 * @typedef {{from: number, to: number | null}} Span
 * @typedef {Span & {due: number, name: string, point: number[], blast_radius: number | null, hurt: boolean | null}} Attack
 * @typedef {{name: string, spawned: number | null, place: Track[], health: Track, aim: Track[], died: number | null, wounds: number[],
 *   tickets: (Span & {pool: string})[], windups: Span[], attacks: Attack[], grenades: (Attack & {origin: number[]})[],
 *   holds: Span[], overruns: number[]}} Enemy
 * @typedef {{time: number, origin: number[], direction: number[], speed: number | null, range: number, fate: Fate}} Pellet
 * @typedef {{end: number, place: Track[], health: Track, cover: Span[], enemies: Enemy[], pellets: Pellet[],
 *   died: number | null, cleared: number | null, is_cut: boolean}} Replay
 * @typedef {{figure: Figure, is_min: boolean, value: number, judgement: "holds" | "broken" | "close",
 *   found: Estimate, runs: number, seconds: number, horizon: number | null}} Bound
 * @typedef {{name: string, count: number, distance: number, has_reference_rifle: boolean, is_idle: boolean, share: number}} Group
 * @typedef {{difficulty: string | null, scene: Scene, groups: Group[], figures: Figures, seconds: number,
 *   caveats: string[], bounds: Bound[]}} Outlook
 */

/** @typedef {{code: string, is_error: boolean, row: string | null, place: string | null, message: string, help: string | null}} Problem */
