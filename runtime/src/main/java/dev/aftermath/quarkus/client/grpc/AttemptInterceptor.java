package dev.aftermath.quarkus.client.grpc;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import dev.aftermath.protocol.grpc.GrpcProtocol;
import dev.aftermath.wire.Proxy;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.net.ConnectException;

/** Sees the calls that an outage keeps from ever reaching the proxy. */
record AttemptInterceptor(Proxy proxy) implements ClientInterceptor {
    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        ClientCall<Q, R> call = next.newCall(method, options);
        ArmedFault barrier = proxy.barrier().orElse(null);
        if (barrier == null) {
            return call;
        }
        if (barrier.fault().action() != Action.Outage.REFUSES_NEW_CONNECTIONS) {
            strike(barrier, method);
            return call;
        }
        // The channel may still have a connection, so only a refusal tells.
        return new SimpleForwardingClientCall<>(call) {
            @Override
            public void start(Listener<R> listener, Metadata headers) {
                super.start(
                        new SimpleForwardingClientCallListener<>(listener) {
                            @Override
                            public void onClose(Status status, Metadata trailers) {
                                if (status.getCause() instanceof ConnectException) {
                                    strike(barrier, method);
                                }
                                super.onClose(status, trailers);
                            }
                        },
                        headers);
            }
        };
    }

    private void strike(ArmedFault fault, MethodDescriptor<?, ?> method) {
        RequestHead head =
                ((GrpcProtocol) proxy.protocol()).describe("POST", method.getFullMethodName(), "", Headers.NONE, 0);
        CallRecord call = proxy.injector().recorder().history().begin(proxy.name(), head);
        fault.strike(call);
        call.finish();
    }
}
