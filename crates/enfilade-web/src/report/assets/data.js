// @ts-check
// What the command put in the page: `Data` of page.rs.

/**
 * @typedef {Bound & {encounter: string, note: string | null, cell: string | null}} Test
 *
 * @typedef {{distance: number} & Record<Movement, Figures>} Point
 * @typedef {{distance: number} & Record<Movement, [number, number, Fate][]>} Pattern
 * @typedef {{attack: string | null, from: number, to: number, blast_radius: number | null, weapon: string | null}} Reach
 * @typedef {{fighter: string, has_gun: boolean, weapon: string | null, aim_lead: number, advances: boolean,
 *   points: Point[], patterns: Pattern[], reaches: Reach[]}} Level
 *
 * @typedef {Outlook & {replay: Replay}} Encounter
 * @typedef {{id: string, date: string, subject: string, is_modified: boolean}} Revision
 */
/** @template T @typedef {{name: string, note: string | null, result: T | null, refusal: string | null}} Row */

/**
 * @type {{source: {title: string, inputs: string[], revision: Revision | null},
 *   verdict: {passes: boolean, tests: Test[], problems: Problem[]},
 *   reference_rifle: string, runs: number, seconds: number, seed: number, scene: Scene,
 *   distances: number[], distances_left_out: number[], has_limits: boolean,
 *   difficulties: string[], archetypes: Row<Level[]>[], encounters: Row<Encounter>[],
 *   left_out: {flag: string, is_chosen: boolean, count: number, names: string[]}[]}}
 */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
