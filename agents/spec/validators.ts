import { guard, validator } from './project.js';
import type * as wire from './generated/types.js';

export const isAccountRef = guard<wire.AccountRef>('core/account-ref.json');
export const isAccountStatus = guard<wire.AccountStatus>('enums/account-status.json');
export const isBillingParty = guard<wire.BillingParty>('enums/billing-party.json');
export const isCanonicalMediaBuyAction = guard<wire.CanonicalMediaBuyAction>(
  'core/canonical-media-buy-action.json',
);
export const isCanonicalProduct = guard<wire.CanonicalProduct>('core/canonical-product.json');
export const isCreativeAsset = guard<wire.CreativeAsset>('core/creative-asset.json');
export const isCreativeStatus = guard<wire.CreativeStatus>('enums/creative-status.json');
export const isDeliveryMetrics = guard<wire.DeliveryMetrics>('core/delivery-metrics.json');
export const isFormat = guard<wire.Format>('core/format.json');
export const isMediaBuyStatus = guard<wire.MediaBuyStatus>('enums/media-buy-status.json');
export const isPackage = guard<wire.Package>('core/package.json');
export const isPricingOption = guard<wire.PricingOption>('core/pricing-option.json');
export const isProduct = guard<wire.Product>('core/product.json');
export const isProductFormatDeclaration = guard<wire.ProductFormatDeclaration>(
  'core/product-format-declaration.json',
);
export const isTargeting = guard<wire.Targeting>('core/targeting.json');
export const isTargetingOverlaySupport = guard<wire.TargetingOverlaySupport>(
  'core/targeting-overlay-support.json',
);
export const validateFormat = validator('core/format.json');
export const validateProduct = validator('core/product.json');
