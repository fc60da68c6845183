export const specialisms = ['sales-guaranteed', 'sales-non-guaranteed'] as const;
