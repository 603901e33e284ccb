export type ErrorCode =
  | "bad_argument"
  | "bad_save"
  | "out_of_memory"
  | "player_failed"
  | "illegal_action"
  | "stale_turn"
  | "not_your_turn"
  | "not_in_hand"
  | "no_hand"
  | "hand_in_play"
  | "seat_taken"
  | "seat_empty"
  | "too_few_players"
  | "system_error";

/** A bad value, or a step that is not allowed now. Nothing has changed. A wrong type is a TypeError. */
export class RazzError extends Error {
  override readonly name = "RazzError";
  /** Messages may be reworded, but this stays. */
  readonly code: ErrorCode;

  constructor(message: string, code: ErrorCode = "bad_argument", options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
  }
}
