/** The runtime answers these itself, so they are generated even when no handler is wanted. */
export const runtimeTools = ['get_adcp_capabilities', 'get_task_status', 'list_tasks'];
