// The words that every scene is made of.

/** Like "Th". */
export type Card = string;
/** Cards with spaces between them, like "7h 8h 9h". */
export type CardRow = string;
export type Seat = 0 | 1;
export type Pair<T> = [T, T];
