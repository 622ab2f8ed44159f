import { normalize } from 'pathe';
import { formatDiagnostic } from '../level/diagnostic';
import type { Level } from '../level/level';
import { Campaign } from '../simulation/campaign';
import { openLevel } from './disk-source';

/** Opens levels with all that they lead to. Each file is loaded, and each problem printed, once. */
export class CampaignOpener {
  private readonly levels = new Map<string, Level | undefined>();
  private readonly printed = new Set<string>();

  /** Gives nothing if there is any error. */
  async open(path: string): Promise<Campaign | undefined> {
    const campaign = await Campaign.load(normalize(path), (each) => this.openLevel(each));
    const problems = campaign?.problems.map(formatDiagnostic) ?? [];
    for (const problem of problems) {
      if (!this.printed.has(problem)) console.error(problem);
      this.printed.add(problem);
    }
    return problems.length === 0 ? campaign : undefined;
  }

  private async openLevel(path: string): Promise<Level | undefined> {
    if (!this.levels.has(path)) this.levels.set(path, await openLevel(path));
    return this.levels.get(path);
  }
}
