// The compiled module, which is ready by the time that the package has been imported.

import { compile } from "./platform.js";

export const module = await compile();
