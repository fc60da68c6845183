import type { FormatCheck } from '../../model/types.js';
import type { Code, Line, Routine } from './code.js';

/** Gives routines and constants the names by which printed code reaches them. */
export interface Linker {
  routine(routine: Routine): string;
  constant(name: string, text: string): string;
  formatCheck(check: FormatCheck): string;
}

const width = 100;

/** An operand gets parentheses if it is looser than its operator, and `&&` also within `||`. */
function isLoose(code: Code, operator: string): boolean {
  if (typeof code === 'string') return false;
  if (code.op === 'compare' || code.op === 'has') return operator !== '&&' && operator !== '||';
  return code.op === '&&' || code.op === '||' || code.op === '?';
}

/** Prints on one line what fits, and breaks the rest at its operators. */
export class Printer {
  constructor(private readonly linker: Linker) {}

  lines(lines: readonly Line[]): string {
    let text = '';
    for (const { depth, before, code, after = '' } of lines) {
      const margin = '  '.repeat(depth);
      const room = width - margin.length - before.length - after.length;
      text += `${margin}${before}${code ? this.#fit(code, room, margin) : ''}${after}\n`;
    }
    return text;
  }

  #operand(code: Code, operator: string): string {
    return isLoose(code, operator) ? `(${this.#flat(code)})` : this.#flat(code);
  }

  #join(parts: readonly Code[], separator: string, operator?: string): string {
    let text = '';
    for (const part of parts) {
      text += (text && separator) + (operator ? this.#operand(part, operator) : this.#flat(part));
    }
    return text;
  }

  #flat(code: Code): string {
    if (typeof code === 'string') return code;
    switch (code.op) {
      case '&&':
      case '||':
        return this.#join(code.parts, ` ${code.op} `, code.op);
      case '+':
        return `+${this.#join(code.parts, ' + +', code.op)}`;
      case '!':
        return `!${this.#operand(code.operand, code.op)}`;
      case '?':
        return `${this.#operand(code.test, '?')} ? ${this.#join([code.whenTrue, code.whenFalse], ' : ', '?')}`;
      case 'compare':
        return `${this.#flat(code.left)} ${code.isEqual ? '===' : '!=='} ${code.right}`;
      case 'list':
        return `[${this.#join(code.parts, ', ')}]`;
      case 'call':
        return `${this.#flat(code.callee)}(${this.#join(code.parts, ', ')})`;
      case 'has':
        if (code.flag) return code.isPresent ? code.flag : `!${code.flag}`;
        return `${code.field} ${code.isPresent ? '!==' : '==='} undefined`;
      case 'routine':
        return this.linker.routine(code.routine);
      case 'formatCheck':
        return this.linker.formatCheck(code.check);
      case 'constant':
        return this.linker.constant(code.name, this.#fit(code.value, width - 20, ''));
    }
  }

  #fit(code: Code, room: number, margin: string): string {
    const text = this.#flat(code);
    if (text.length <= room || typeof code === 'string') return text;
    const inner = `${margin}  `;
    const innerRoom = width - inner.length - 5;
    const operand = (part: Code): string =>
      isLoose(part, code.op)
        ? `(${this.#fit(part, innerRoom, inner)})`
        : this.#fit(part, innerRoom, inner);
    switch (code.op) {
      case '&&':
      case '||':
        return code.parts.map(operand).join(` ${code.op}\n${inner}`);
      case '+':
        return code.parts.map((part) => `+${operand(part)}`).join(` +\n${inner}`);
      case '!':
        return `!${operand(code.operand)}`;
      case '?':
        return `${operand(code.test)}\n${inner}? ${operand(code.whenTrue)}\n${inner}: ${operand(code.whenFalse)}`;
      case 'compare':
        return `${this.#fit(code.left, room, margin)} ${code.isEqual ? '===' : '!=='} ${code.right}`;
      case 'list':
        return `[\n${this.#fill(code.parts, inner)}\n${margin}]`;
      case 'call': {
        const parts = code.parts.map((part) => this.#fit(part, room / 2, margin));
        return `${this.#flat(code.callee)}(${parts.join(', ')})`;
      }
      default:
        return text;
    }
  }

  /** As many items to a row as fit. */
  #fill(parts: readonly Code[], margin: string): string {
    const rows: string[] = [];
    let row = '';
    for (const part of parts) {
      const item = `${this.#flat(part)},`;
      if (row !== '' && row.length + item.length >= width) {
        rows.push(row);
        row = '';
      }
      row += (row === '' ? margin : ' ') + item;
    }
    return [...rows, row].join('\n');
  }
}
