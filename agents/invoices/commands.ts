import type { Commands } from '../staff/command.js';
import { invoicesCsv } from './csv.js';

export const invoiceCommands: Commands = {
  invoices: {
    takes: 'YYYY-MM',
    does: "that month's invoice lines, as CSV",
    words: [1, 1],
    run: (seller, [month = '']) => invoicesCsv(seller, month),
  },
};
