package dev.aftermath.leads.worker;

import org.eclipse.microprofile.faulttolerance.Timeout;
import org.eclipse.microprofile.rest.client.annotation.RegisterProvider;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "crm")
@RegisterProvider(RefusalMapper.class)
@Timeout(Services.TIMEOUT_MILLIS)
public interface CrmClient extends ItemsApi {}
