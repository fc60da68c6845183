import { createServer } from '../generated/server.js';
import { loadCatalogue } from './catalogue/load.js';
import { FileError } from './catalogue/json-file.js';
import { sellerOptions } from './options.js';

try {
  const catalogue = loadCatalogue(process.env.CATALOGUE || 'catalogue.json');
  await createServer(sellerOptions(catalogue, process.env)).run();
} catch (error) {
  if (!(error instanceof FileError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
