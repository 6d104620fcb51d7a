import { testLeptosForms } from "../support/leptos-forms.js";
import { test, withoutWebMcp } from "../support/test.js";

test.use(withoutWebMcp);
test.beforeEach(({ page }) => page.addInitScript(() => agent.installBareHost()));
testLeptosForms();
