package dev.aftermath.it.databases;

import dev.aftermath.it.databases.shop.Customer;
import dev.aftermath.it.databases.shop.Payment;
import dev.aftermath.it.databases.shop.Wallet;
import java.sql.Connection;
import org.hibernate.Session;

record HibernateShop(Session session) implements Shop {
    @Override
    public void debit(int amount) {
        session.find(Wallet.class, 1).balance -= amount;
    }

    @Override
    public void addPayment(String request) {
        Payment payment = new Payment();
        payment.request = request;
        session.persist(payment);
    }

    @Override
    public boolean hasPayment(String request) {
        return session.createSelectionQuery("from Payment where request = ?1", Payment.class)
                        .setParameter(1, request)
                        .getResultCount()
                > 0;
    }

    @Override
    public void addCustomer(String name) {
        Customer customer = new Customer();
        customer.name = name;
        session.persist(customer);
    }

    @Override
    public boolean hasCustomer(String name) {
        return session.createSelectionQuery("from Customer where name = ?1", Customer.class)
                        .setParameter(1, name)
                        .getResultCount()
                > 0;
    }

    @Override
    public Connection connection() {
        session.flush();
        return session.doReturningWork(connection -> connection);
    }
}
