#include "server/games/appender.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace inarow::games {

Appender::Appender(const EventLoops& loops, Store& store, Priority priority, Logs& logs, Done on_done)
    : store_(store), priority_(priority), logs_(logs), on_done_(std::move(on_done)), gathered_(loops.size()) {
    for (EventLoop* loop : loops) {
        Part& gathered = gathered_[loop->index()];
        gathered.loop = loop;
        loop->at_end_of_turn([this, &gathered] { return hand_over(gathered); });
    }
}

std::size_t Appender::hand_over(Part& gathered) {
    const std::size_t count = gathered.appends.size();
    if (count == 0) return 0;
    std::shared_ptr<Batch> batch;
    {
        const std::scoped_lock lock(mutex_);
        if (!open_) batch = open_ = std::make_shared<Batch>();
        open_->parts.push_back({gathered.loop, std::exchange(gathered.appends, {})});
    }
    gathered.appends.reserve(count);
    if (!batch) return count;
    store_.submit({[this, batch](Transaction& transaction) { store(transaction, *batch); },
                   [this, batch](bool committed) { finish(*batch, committed); },
                   [batch](const std::exception& failure) { return leave_out_failure(*batch, failure); }},
                  priority_);
    return count;
}

void Appender::close(const Batch& batch) {
    const std::scoped_lock lock(mutex_);
    if (open_.get() == &batch) open_.reset();
}

void Appender::store(Transaction& transaction, Batch& batch) {
    close(batch);
    batch.in_hand = nullptr;
    std::vector<Append*> appends;
    for (Part& part : batch.parts) {
        for (Append& append : part.appends) {
            const bool is_left_out = batch.left_out.contains(&append);
            append.status = is_left_out ? batch.left_out[&append] : Append::Status::Failed;
            if (append.era == store_.era() && !is_left_out) appends.push_back(&append);
        }
    }
    if (batch.is_suspect) {
        std::ranges::sort(appends, {}, &Append::game);
        for (Append*& append : appends) {
            batch.in_hand = append;
            logs_.append(transaction, {&append, 1});
        }
    } else if (!appends.empty()) {
        logs_.append(transaction, appends);
    }
    for (const Append* append : appends) {
        batch.in_hand = append;
        if (append->status == Append::Status::Stored && append->on_stored) append->on_stored(transaction);
    }
}

bool Appender::leave_out_failure(Batch& batch, const std::exception& failure) {
    const Append* culprit = std::exchange(batch.in_hand, nullptr);
    if (culprit == nullptr) return !std::exchange(batch.is_suspect, true);
    report_failure(fmt::format("an event of game {} cannot be stored", to_string(culprit->game)), failure);
    batch.left_out[culprit] = is_damage(failure) ? Append::Status::Damaged : Append::Status::Failed;
    return true;
}

void Appender::finish(Batch& batch, bool committed) {
    close(batch);
    for (Part& part : batch.parts) {
        if (!committed) {
            for (Append& append : part.appends) append.status = Append::Status::Failed;
        }
        part.loop->post([this, loop = part.loop, appends = std::move(part.appends)] { on_done_(*loop, appends); });
    }
}

}  // namespace inarow::games
