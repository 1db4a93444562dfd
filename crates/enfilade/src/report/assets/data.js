// @ts-check
// What the command put in the page. This script comes first.
"use strict";

/**
 * @type {{title: string, seconds: number, player: {radius: number, health: number, speed: number},
 *   reference_rifle: string, difficulties: string[], archetypes: Archetype[], encounters: Encounter[],
 *   left_out: {what: string, shown: number, count: number, names: string[]}[]}}
 */
const report = JSON.parse(document.getElementById("data")?.textContent ?? "");
