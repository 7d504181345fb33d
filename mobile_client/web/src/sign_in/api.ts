// The routes of sign_in.proto.
import { ErrorResponseSchema, type SignIns, SignInsSchema } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import * as schema from "../../../shared_web/generated/match3/v1/sign_in_pb.js";
import { isInApp, serverUrl } from "../../../shared_web/src/net/addresses.js";
import { fetchWithTimeout, parse, posting, request, RequestFailed, signed } from "../../../shared_web/src/net/api.js";

/** None where a provider could not send the browser back to: a sandboxed frame, or an app's shell. */
export async function listProviders(): Promise<schema.SignInProvider[]> {
  if (window.origin === "null" || isInApp) return [];
  return (await parse(schema.ListSignInProvidersResponseSchema, await request("sign-in/providers"))).providers;
}

export async function listSignIns(token: string): Promise<SignIns> {
  return parse(SignInsSchema, await request("me/sign-ins", signed(token)));
}

/** The provider's URL. */
export async function beginSignIn(provider: string, browserKey: string, popup: boolean): Promise<string> {
  const body = { provider, browserKey, popup, server: serverUrl(""), page: location.origin + location.pathname };
  return (await parse(schema.BeginSignInResponseSchema, await request("sign-in/begin", posting(body)))).url;
}

/** The ID token. */
export async function finishSignIn(state: string, code: string, browserKey: string): Promise<string> {
  const answer = await request("sign-in/finish", posting({ state, code, browserKey }));
  return (await parse(schema.FinishSignInResponseSchema, answer)).idToken;
}

export interface SignInRequest {
  idToken: string;
  requestKey: string;
  keep?: "KEEP_CURRENT" | "KEEP_OTHER";
}

export function signIn(asked: SignInRequest, token?: string): Promise<schema.SignInResponse | schema.AccountChoice> {
  return fetchWithTimeout(serverUrl("api/v1/sign-in"), posting(asked, token), async (response) => {
    const body = await response.blob();
    if (response.ok) return parse(schema.SignInResponseSchema, body);
    const { error } = await parse(ErrorResponseSchema, body);
    if (error?.code === ErrorCode.CONFLICT) return parse(schema.AccountChoiceSchema, body);
    throw new RequestFailed(error?.code ?? ErrorCode.UNSPECIFIED, error?.message ?? "", error);
  });
}

export async function unlink(token: string, identityId: string): Promise<void> {
  await request(`me/identities/${identityId}`, { ...signed(token), method: "DELETE" });
}

export async function signDeviceOut(token: string, deviceId: string): Promise<void> {
  await request(`me/devices/${deviceId}`, { ...signed(token), method: "DELETE" });
}

export async function createRecoveryCode(token: string): Promise<string> {
  return (await parse(schema.CreateRecoveryCodeResponseSchema, await request("me/recovery-code", posting({}, token))))
    .code;
}

/** A token of the account that the code belongs to. */
export async function recover(code: string, requestKey: string): Promise<string> {
  return (await parse(schema.SignInResponseSchema, await request("recoveries", posting({ code, requestKey })))).token;
}

/** Whether the account outlasts this browser's storage. */
export function hasWayBack({ identities, recoveryCodeMade, backendOnly }: SignIns): boolean {
  return identities.length > 0 || recoveryCodeMade !== undefined || backendOnly;
}
