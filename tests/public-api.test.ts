// A name in these lists is a promise to users. Plumbing goes in runtime/internal.ts.
import { join } from 'node:path';
import { Project } from 'ts-morph';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

const api = {
  'runtime/index.ts': `
    Account AccountContext AccountReference AdcpContext AdcpError AdcpErrorCode AdcpServerOptions
    AdcpTool At Authenticate Buyer Buyers Caller ControllerError Credentials Database Decision
    Delivery Dialect ErrorOptions exact FieldList Guide Handler HandlerContext Job JobCall
    Migrations Notification openSellerState Outbound OutboundError OutboundInit Outbox OutboxCall
    OutboxContext OutboxEntry OutboxKinds OutboxPayloads OutboxRefusal OutboxRetry Page paginate
    paginateQuery postgresClient PostgresClient PushEvent PushTarget refuseUnsupported
    RequestSigningOptions Scenario ScenarioContext SellerState Server ServerOptions Services
    Submitted Tables TaskKey Tasks Tool ToolError ToolGuide Treatment unsupportedFields
    WaitingSubject Webhooks WebhookTarget`,
  'runtime/client/index.ts': `
    AdcpClient AdcpMethod CallError CallOptions ClientCredentials ClientOptions createAdcpClient
    createRequestSigner createToolClient createWebhookVerifier InputRequiredError InvalidReplyError
    InvalidRequestError isSubmitted KeySource NonceStore ReceivedWebhook RequestSignerOptions
    SignatureError signingKey SubmittedError TaskOptions ToolCallError ToolClient TransportError
    WaitOptions WebhookVerifierOptions`,
  'agents/index.ts': `
    AdServer AdServerCall AdServers AgentDefinition BookedPackage Booking Catalogue coreRules
    Creative Decisions Destinations hasTag Line LineItem loadCatalogue MediaBuy Offer Order OrderKey
    OwnServices PackageReport Period Placement problem ProtocolRules refuse Review SellerDefinition
    sellerOptions SettingError Signal SignalCatalogue SignalDecisions SignalsDefinition
    signalsOptions SignalsPart Supported Verdict Visit WantedActivation`,
};

const project = new Project({ skipLoadingLibFiles: true, compilerOptions: { types: [] } });

for (const [entry, names] of Object.entries(api)) {
  test(`${entry} exports the listed names and no others`, () => {
    const file = project.addSourceFileAtPath(join(import.meta.dirname, '..', entry));
    const exported = file.getExportSymbols().map((symbol) => symbol.getName());
    assert.equal(exported.sort(), names.trim().split(/\s+/).sort());
  });
}

test.run();
