import { runOperator } from '../generated/seller/operator.js';
import { seller } from './seller.js';

process.exitCode = await runOperator(seller, process.argv.slice(2), process.env);
