// The findings, which are unpacked while the first of them are already shown.
//
// A block unpacks to slices of groups, errors first: [{id, group, members}]. Only a group's first
// slice has `group`, which is {severity, rule, headline}. A member is
// {file, table, column, header, key, place, at: a cell, message, advice, related, source}.

class Findings {
  groups = [];
  total = sum(SEVERITIES.map((severity) => data.summary[`${severity}s`]));
  listed = 0;
  isWhole = false;
  #byCell = null;

  constructor() {
    const blocks = data.findings.filter((block) => block != null);
    /** Promises that the first block has been read, and that all have. */
    this.begun = this.#read(blocks.slice(0, 1));
    this.whole = this.begun.then(() => this.#readRest(blocks.slice(1)));
  }

  async #read(blocks) {
    for (const block of blocks) {
      for (const slice of await unpack(block)) this.#add(slice);
    }
  }

  async #readRest(blocks) {
    await this.#read(blocks);
    this.isWhole = true;
  }

  #add({ id, group, members }) {
    this.groups[id] ??= { ...group, members: [] };
    for (const member of members) {
      member.group = this.groups[id];
      member.group.members.push(member);
    }
    this.listed += members.length;
  }

  /** The findings of a cell, worst first. Ask only once they are whole. */
  at(cell) {
    this.#byCell ??= this.#indexByCell();
    return this.#byCell.get(cell);
  }

  #indexByCell() {
    const byCell = new ListsByCell();
    for (const member of this.groups.flatMap((group) => group.members)) {
      if (member.at) byCell.add(member.at, member);
    }
    return byCell;
  }

  severityAt(cell) {
    return this.at(cell)[0]?.group.severity;
  }

  /** Sentences on the findings that the page does not have. */
  remarks() {
    const unlisted = this.isWhole ? this.total - this.listed : 0;
    return present([
      unlisted > 0 && say("unlisted", unlisted),
      data.summary.known > 0 && say("knownUnlisted", data.summary.known),
    ]);
  }
}

const findings = new Findings();
