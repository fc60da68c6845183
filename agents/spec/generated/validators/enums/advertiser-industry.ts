import * as v from '../../support/validation.js';

const choices = /* @__PURE__ */ v.choices([
  'automotive', 'automotive.electric_vehicles', 'automotive.parts_accessories', 'automotive.luxury',
  'beauty_cosmetics', 'beauty_cosmetics.skincare', 'beauty_cosmetics.fragrance',
  'beauty_cosmetics.haircare', 'cannabis', 'cpg', 'cpg.personal_care', 'cpg.household', 'dating',
  'education', 'education.higher_education', 'education.online_learning', 'education.k12',
  'energy_utilities', 'energy_utilities.renewable', 'fashion_apparel', 'fashion_apparel.luxury',
  'fashion_apparel.sportswear', 'finance', 'finance.banking', 'finance.insurance',
  'finance.investment', 'finance.cryptocurrency', 'food_beverage', 'food_beverage.alcohol',
  'food_beverage.restaurants', 'food_beverage.packaged_goods', 'gambling_betting',
  'gambling_betting.sports_betting', 'gambling_betting.casino', 'gaming', 'gaming.mobile',
  'gaming.console_pc', 'gaming.esports', 'government_nonprofit', 'government_nonprofit.political',
  'government_nonprofit.charity', 'healthcare', 'healthcare.pharmaceutical',
  'healthcare.medical_devices', 'healthcare.wellness', 'home_garden', 'home_garden.furniture',
  'home_garden.home_improvement', 'media_entertainment', 'media_entertainment.podcasts',
  'media_entertainment.music', 'media_entertainment.film_tv', 'media_entertainment.publishing',
  'media_entertainment.live_events', 'pets', 'professional_services', 'professional_services.legal',
  'professional_services.consulting', 'real_estate', 'real_estate.residential',
  'real_estate.commercial', 'recruitment_hr', 'retail', 'retail.ecommerce',
  'retail.department_stores', 'sports_fitness', 'sports_fitness.equipment',
  'sports_fitness.teams_leagues', 'technology', 'technology.software', 'technology.hardware',
  'technology.ai_ml', 'telecom', 'telecom.mobile_carriers', 'telecom.internet_providers',
  'transportation_logistics', 'travel_hospitality', 'travel_hospitality.airlines',
  'travel_hospitality.hotels', 'travel_hospitality.cruise', 'travel_hospitality.tourism',
]);

export function checkAdvertiserIndustry(value: unknown, report?: v.Report): boolean {
  return v.string(value, report) && v.member(value, choices, report);
}
