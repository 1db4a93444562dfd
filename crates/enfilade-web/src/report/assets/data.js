// @ts-check
// What the command put in the page: `Report` of contents.rs.

/**
 * @typedef {{distance: number} & Record<Movement, Figures>} Point
 * @typedef {{distance: number} & Record<Movement, [number, number, Fate][]>} Pattern
 * @typedef {{fighter: string, has_gun: boolean, weapon: string | null, aim_lead: number, points: Point[],
 *   patterns: Pattern[], reaches: {attack: string | null, from: number, to: number, blast_radius: number | null, weapon: string | null}[]}} Level
 *
 * @typedef {Outlook & {replay: Replay}} Encounter
 */
/** @template T @typedef {{name: string, result: T | null, refusal: string | null}} Row */

/**
 * @type {{title: string, reference_rifle: string, runs: number, seconds: number, seed: number, scene: Scene,
 *   distances: number[], difficulties: string[], archetypes: Row<Level[]>[], encounters: Row<Encounter>[],
 *   left_out: {what: string, shown: number, count: number, names: string[]}[]}}
 */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
