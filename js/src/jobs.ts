// Long work, as plain data in and out, so that it can cross to a worker.
import * as abi from "./abi.js";
import type { Core } from "./core.js";
import { putRules } from "./rules.js";

export interface Context {
  readonly core: Core;
  /** The fields of a C struct that report progress, if anyone listens. */
  readonly progress: { progress?: number };
  /** The job's strategies, made, in the order of its players; 0 for a built-in player. */
  readonly strategy: readonly number[];
}

type Texts = readonly (string | undefined)[];

interface AdviceJob {
  view: string;
  ranges: Texts;
  options: Partial<abi.AdviceOptions>;
}

export interface SolveJob {
  hands: readonly string[];
  rules: string;
  dead: string | undefined;
  options: Partial<abi.SolveOptions>;
}

function adviceArguments({ core, progress, strategy }: Context, job: AdviceJob) {
  const ranges = job.ranges.map((range) => core.putText(range));
  const options = core.putStruct(abi.AdviceOptions, {
    ...job.options,
    ...progress,
    strategy,
    ranges,
  });
  return [...core.putJson(job.view), options] as const;
}

export function solveArguments({ core, progress }: Context, job: SolveJob) {
  const options = { ...job.options, ...progress, dead: core.putText(job.dead) };
  return [
    core.putTexts(job.hands),
    putRules(core, job.rules),
    core.putStruct(abi.SolveOptions, options),
  ] as const;
}

export function summaryOf(core: Core, solution: number) {
  return {
    ...core.getStruct(abi.SolveResult, (at) => core.c.razz_solution_result(solution, at)),
    line: core.getText((...out) => core.c.razz_solution_line(solution, ...out)),
  };
}

function savedSolution(core: Core, solve: (at: number) => number) {
  const solution = core.getNumber(solve);
  try {
    return {
      summary: summaryOf(core, solution),
      bytes: core.getBytes((...out) => core.c.razz_solution_save(solution, ...out)),
    };
  } finally {
    core.c.razz_solution_free(solution);
  }
}

/** For work on the calling thread. */
export function here(core: Core): Context {
  return { core, progress: {}, strategy: [] };
}

export const JOBS = {
  equity(
    { core, progress }: Context,
    job: {
      hands: readonly string[];
      dead?: string;
      community?: string;
      options: Partial<abi.EquityOptions>;
    },
  ) {
    return core.getStruct(abi.EquityResult, (at) => {
      const cards = { dead: core.putText(job.dead), community: core.putText(job.community) };
      const options = core.putStruct(abi.EquityOptions, { ...job.options, ...progress, ...cards });
      return core.c.razz_equity(core.putTexts(job.hands), job.hands.length, options, at);
    });
  },

  decide(
    { core, progress, strategy }: Context,
    job: { view: string; options: Partial<abi.DecideOptions> },
  ) {
    return core.getNumber((at) => {
      const options = { ...job.options, ...progress, strategy: strategy[0] };
      return core.c.razz_view_decide(
        ...core.putJson(job.view),
        core.putStruct(abi.DecideOptions, options),
        at,
      );
    });
  },

  simulate(
    { core, progress, strategy }: Context,
    job: { rules: string; cards: Texts; options: Partial<abi.SimulationOptions> },
  ) {
    return core.getStruct(abi.SimulationResult, (at) => {
      const cards = job.cards.map((text) => core.putText(text));
      const options = core.putStruct(abi.SimulationOptions, {
        ...job.options,
        ...progress,
        strategy,
        cards,
      });
      return core.c.razz_simulate(putRules(core, job.rules), options, at);
    });
  },

  advise(context: Context, job: AdviceJob) {
    const { core } = context;
    return core.getStruct(abi.Advice, (at) =>
      core.c.razz_advise(...adviceArguments(context, job), at),
    );
  },

  adviseRange(context: Context, job: AdviceJob) {
    const { core } = context;
    return core.getStruct(abi.RangeAdvice, (at) =>
      core.c.razz_advise_range(...adviceArguments(context, job), at),
    );
  },

  solve(context: Context, job: SolveJob) {
    const { core } = context;
    return savedSolution(core, (at) => core.c.razz_solve(...solveArguments(context, job), at));
  },

  solveView(context: Context, job: { table: AdviceJob; options: Partial<abi.SolveOptions> }) {
    const { core, progress } = context;
    return savedSolution(core, (at) => {
      const options = core.putStruct(abi.SolveOptions, { ...job.options, ...progress });
      return core.c.razz_solve_view(...adviceArguments(context, job.table), options, at);
    });
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobOutput<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
