#include "AppetiteAgent.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "UObject/StrongObjectPtr.h"

namespace
{
using FPayload = TWeakObjectPtr<AActor>;

std::string Utf8(const FString& Text) { return TCHAR_TO_UTF8(*Text); }

/** Brains here measure in metres. */
appetite::Position PositionOf(const AActor& Actor)
{
    const FVector Metres = Actor.GetActorLocation() / 100.0;
    return {static_cast<float>(Metres.X), static_cast<float>(Metres.Y), static_cast<float>(Metres.Z)};
}

bool Report(const appetite::Result<>& Result)
{
    if (!Result)
    {
        UE_LOG(LogTemp, Error, TEXT("Appetite: %s"), UTF8_TO_TCHAR(Result.message().c_str()));
    }
    return static_cast<bool>(Result);
}

/** Passes a run on to a copy of the Blueprint's object, so that a late Finish cannot hit a newer run. */
class FRelay : public appetite::Behavior<>
{
public:
    FRelay(UAppetiteAgent* InOwner, UAppetiteBehavior* InOriginal) : Owner(InOwner), Original(InOriginal) {}

    virtual void start(const Run& Now) override
    {
        if (const FPayload* Payload = Now.payload_if<FPayload>())
        {
            Target = *Payload;
        }
        Copy.Reset(DuplicateObject<UAppetiteBehavior>(Original.Get(), Owner));
        Copy->Current = Now;
        Copy->OnStart(Target.Get());
    }

    virtual void update(const Run& Now) override
    {
        Copy->Current = Now;
        Copy->OnUpdate(Target.Get(), FString(UTF8_TO_TCHAR(Now.step().data())), static_cast<float>(Now.dt()));
    }

    virtual void end(const Run&, appetite::Reason Reason) override
    {
        Copy->Current.reset();
        Copy->OnEnd(Target.Get(), FString(UTF8_TO_TCHAR(appetite_reason_name(Reason))));
    }

    virtual bool is_interruptible(const Run&) const override { return Copy->bInterruptible; }

private:
    UAppetiteAgent* Owner;
    TStrongObjectPtr<UAppetiteBehavior> Original;
    TStrongObjectPtr<UAppetiteBehavior> Copy;
    FPayload Target;
};
}

void UAppetiteSubsystem::Tick(float DeltaTime)
{
    Super::Tick(DeltaTime);
    Report(Director.frame(DeltaTime));
}

appetite::Result<AppetiteName> UAppetiteSubsystem::FindBrain(const FString& Path)
{
    const FString File = FPaths::ConvertRelativePathToFull(FPaths::ProjectContentDir() / Path);
#if WITH_EDITOR
    return Director.load_brain(Utf8(File));
#else
    // A packaged game's files are in archives that only Unreal can read.
    const std::string Name = Utf8(Path.Replace(TEXT("/"), TEXT("|")));
    if (auto Known = Director.crowd().find(APPETITE_SORT_BRAIN, Name))
    {
        return Known;
    }
    auto Read = [](const char* Wanted) -> std::optional<std::string>
    {
        FString Text;
        return FFileHelper::LoadFileToString(Text, UTF8_TO_TCHAR(Wanted)) ? std::optional(Utf8(Text)) : std::nullopt;
    };
    const std::optional<std::string> Text = Read(Utf8(File).c_str());
    if (!Text)
    {
        return appetite::Result<>(APPETITE_STATUS_SYSTEM, "cannot read " + Utf8(File));
    }
    auto Parsed = appetite::Brain::parse_with(Utf8(File).c_str(), *Text, Read);
    if (!Parsed)
    {
        return appetite::Result<>(Parsed);
    }
    return Director.crowd().add_brain(Parsed->with_name(Name.c_str()).value());
#endif
}

AActor* UAppetitePart::GetActor() const { return GetTypedOuter<AActor>(); }

UWorld* UAppetitePart::GetWorld() const { return HasAnyFlags(RF_ClassDefaultObject) ? nullptr : GetOuter()->GetWorld(); }

void UAppetiteBehavior::Finish(bool bSucceeded)
{
    if (Current)
    {
        Report(bSucceeded ? Current->done() : Current->fail());
    }
}

void UAppetiteAgent::BeginPlay()
{
    // The agent comes first, so that a Blueprint's BeginPlay can use it.
    if (UAppetiteSubsystem* Subsystem = GetWorld()->GetSubsystem<UAppetiteSubsystem>())
    {
        auto Name = Subsystem->FindBrain(Brain);
        if (Report(Name))
        {
            Agent = Subsystem->Director.spawn(Name.value()).value();
            Agent.read_inputs([this]
            {
                Report(Agent.set_position(PositionOf(*GetOwner())));
                const FVector3f Forward(GetOwner()->GetActorForwardVector());
                Report(Agent.set_facing({Forward.X, Forward.Y, Forward.Z}));
                ReadInputs();
            });
            for (UAppetiteBehavior* Behavior : Behaviors) { AddBehavior(Behavior); }
            for (UAppetiteGoalGenerator* Generator : Generators) { AddGenerator(Generator); }
        }
    }
    Super::BeginPlay();
}

void UAppetiteAgent::EndPlay(const EEndPlayReason::Type Reason)
{
    // OnEnd is called now, while the actor is whole, and the strong pointers let go.
    Agent = appetite::Agent();
    Super::EndPlay(Reason);
}

void UAppetiteAgent::SetInput(const FString& Input, float Value) { Report(Agent.set(Utf8(Input), Value)); }

void UAppetiteAgent::AddBehavior(UAppetiteBehavior* Behavior)
{
    if (Behavior)
    {
        Report(Agent.add_behavior(Utf8(Behavior->Action), FRelay(this, Behavior)));
    }
}

void UAppetiteAgent::RemoveBehavior(const FString& Action) { Report(Agent.remove_behavior(Utf8(Action))); }

void UAppetiteAgent::AddGenerator(UAppetiteGoalGenerator* Generator)
{
    if (!Generator)
    {
        return;
    }
    auto List = [Held = TStrongObjectPtr<UAppetiteGoalGenerator>(Generator)](appetite::Goals<FPayload>& Goals)
    {
        for (const FAppetiteGoal& Goal : Held->Generate())
        {
            if (AActor* Actor = Goal.Actor; IsValid(Actor))
            {
                appetite::TargetValues& Values = Goals.add(Actor->GetUniqueID(), Actor).at(PositionOf(*Actor));
                for (const auto& Field : Goal.Fields) { Values.field(Utf8(Field.Key), Field.Value); }
            }
        }
    };
    Report(Agent.add_generator<FPayload>(Utf8(Generator->Kind), Generator->Interval, List));
}

void UAppetiteAgent::RemoveGenerator(const FString& Kind) { Report(Agent.remove_generator(Utf8(Kind))); }
