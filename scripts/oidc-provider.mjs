// An OpenID Connect provider on loopback, for the tests. It prints its issuer, lets any client register, and
// signs in whoever types an address. A request for /change-keys gives it a new key.

import { generateKeyPairSync } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
// @ts-expect-error: It has no types.
import MemoryAdapter from "oidc-provider/lib/adapters/memory_adapter.js";

const FORM = `<!doctype html><title>Sign in</title><link rel="icon" href="data:,">
<form method="post"><input name="email" aria-label="E-mail" autofocus><button>Sign in</button></form>`;

const server = createServer().listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  let provider = withNewKey(`http://127.0.0.1:${port}`);
  server.on("request", (request, response) => {
    if (request.url === "/change-keys") {
      provider = withNewKey(provider.issuer);
      response.end("{}");
    } else if (request.url?.startsWith("/interaction/")) ask(provider, request, response);
    else provider.callback()(request, response);
  });
  console.log(`issuer ${provider.issuer}`);
});

/** @param {string} issuer */
function withNewKey(issuer) {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return new Provider(issuer, {
    // Made this way, it keeps the clients and sessions when the key changes.
    adapter: (model) => new MemoryAdapter(model),
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    claims: { email: ["email", "email_verified"] },
    // The pages that come with it load fonts from the internet.
    features: { devInteractions: { enabled: false }, registration: { enabled: true } },
    renderError: (context, error) => void (context.body = error),
    pkce: { required: () => true },
    findAccount: (_, email) => ({ accountId: email, claims: () => ({ sub: email, email, email_verified: true }) }),
  });
}

/**
 * @param {Provider} provider
 * @param {import("node:http").IncomingMessage} request
 * @param {import("node:http").ServerResponse} response
 */
async function ask(provider, request, response) {
  if (request.method !== "POST") return void response.setHeader("Content-Type", "text/html").end(FORM);
  const accountId = new URLSearchParams(await text(request)).get("email") ?? "";
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
  grant.addOIDCScope(String(params.scope));
  const consent = { grantId: await grant.save() };
  await provider.interactionFinished(request, response, { login: { accountId }, consent });
}
