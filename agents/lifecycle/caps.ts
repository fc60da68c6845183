export { CAP_TIMEZONE } from '../buys/controls.js';
