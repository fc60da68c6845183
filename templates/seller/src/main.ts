import { loadCatalogue, sellerOptions, SettingError } from '../generated/seller/index.js';
import { createServer } from '../generated/server.js';
import { seller } from './seller.js';

try {
  const catalogue = loadCatalogue(process.env.CATALOGUE || 'catalogue.json', seller.specialisms);
  await createServer(sellerOptions(seller, catalogue, process.env)).run();
} catch (error) {
  if (!(error instanceof SettingError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
