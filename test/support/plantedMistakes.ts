import type { Random } from "./random";

/** On each line, a good test and then ways to get it wrong. `#` makes its columns differ from the others'. */
const TESTS = String.raw`
  qty# >= 1 ;; qty# => 1 ;; qty# ≥ 1 ;; qty# > = 1
  qty# != -5 ;; qty# !== -5 ;; qty# ≠ –5 ;; qty# NOT = -5
  c# = 'a' ;; c# === 'a' ;; c# = ‘a’ ;; c# = “a” ;; c# = 'a’
  c# != 'O\'Brien' ;; c# != “O’Brien” ;; c# != ‘O’Brien’ ;; c# != “O'Brien”
  c# IN ('a', 'b', 'c') ;; c# IN ['a', 'b', 'c'] ;; c# IN (‘a’, ‘b’, ‘c’) ;; c# IN ('a' 'b' 'c') ;; c# IS IN ('a', 'b', 'c') ;; c# IN ('a', 'b', 'c',)
  c# NOT IN ('a') ;; c# NOT IN ('a', NULL) ;; c# !IN ['a', None]
  c# IS NOT NULL ;; c# != NULL ;; c# NOT NULL ;; c# IS NOT None ;; c# !== None ;; c# IS NOT NUL ;; "c#" IS NOT NULL ;; “c#” IS NOT NULL
  zip# RLIKE '^\\d{5}$' ;; zip# RLIKE '^\d{5}$' ;; zip# RLIKE ‘^\d{5}$’ ;; zip# RLIKE “^\\d{5}$” ;; zip# LIKE '^\\d{5}$'
  note# RLIKE '\\bpaid\\s\\d+\\.\\b' ;; note# RLIKE '\bpaid\s\d+\.\b' ;; note# RLIKE '\\bpaid\s\\d+\.\\b'
  p# LIKE 'C:\\\\temp\\\\data%' ;; p# LIKE 'C:\temp\data%' ;; p# LIKE 'C:\\temp\\data%'
  p# = 'logs\\new\\data' ;; p# = 'logs\new\data'
  n# BETWEEN 1 AND 9 ;; n# BETWEEN 9 AND 1 ;; n# BETWEN 1 AND 9 ;; n# BETWEEN 1 && 9
  (n# > 1) ;; （n# > 1） ;; (n# > 1
  a# || '-' || b# = 'x-y' ;; a# || '-' || b# === 'x-y'
  note# != 'to: x #1' ;; note# !== 'to: x #1'
  ${"`größe#`"} > 1 ;; größe# > 1`
  .trim()
  .split(/\n\s*/)
  .map((line) => line.split(" ;; "));

const JOINS = [
  [" AND ", " && ", " ADN "],
  [" OR ", " || "],
  ["\nAND ", "\n&& "],
];

/** A good condition, and the same with mistakes in some of its parts. */
export function plantMistakes({ below, pick }: Random): { good: string; bad: string } {
  const parts = Array.from({ length: 1 + below(3) }, (_, index) => [
    ...(index > 0 ? [pick(JOINS)] : []),
    pick(TESTS).map((test) => test.replace(/(?<=\p{L})#/gu, String(index))),
  ]).flat();
  return {
    good: parts.map(([good]) => good).join(""),
    bad: parts.map(([good, ...bad]) => (below(3) === 0 ? good : pick(bad))).join(""),
  };
}
