import type { Engine, Progress, Watch } from "../model/engine";
import { Refusal } from "../model/refusal";

export type Method = Exclude<keyof Engine, "dispose">;

/** A method's arguments without its last, the `Watch`. */
export type Arguments<Name extends Method> =
  Required<Parameters<Engine[Name]>> extends [...infer Rest, Watch] ? Rest : never;

/** The child gets one call at a time, and ends each with exactly one reply that is not progress. */
export type Request =
  | { readonly kind: "call"; readonly method: Method; readonly args: readonly unknown[] }
  | { readonly kind: "cancel" };

export type Reply =
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "result"; readonly value: unknown }
  | {
      readonly kind: "failure";
      readonly message: string;
      readonly cause: "unreadable" | "unwritable" | "refused" | "other";
    };

export const ONE_PASS_FLAG = "--one-pass";

/** The sample's files cannot be opened or parsed. */
export class UnreadableData extends Refusal {}
