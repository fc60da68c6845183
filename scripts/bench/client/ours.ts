import { createClient } from '../../../generated/client.js';
import { measure, token, url } from './measure.js';

const client = createClient({ url, token });
await measure(async (request) => (await client.getProducts(request)).products);
