// Appetite for Unreal 5 and its Blueprints: a start to copy into your game's module.
// No Unreal tool has compiled it. See docs/engines/unreal.md.

#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "Subsystems/WorldSubsystem.h"

THIRD_PARTY_INCLUDES_START
#include "appetite.hpp"
THIRD_PARTY_INCLUDES_END

#include "AppetiteAgent.generated.h"

UCLASS()
class UAppetiteSubsystem : public UTickableWorldSubsystem
{
    GENERATED_BODY()

public:
    virtual void Tick(float DeltaTime) override;
    virtual TStatId GetStatId() const override { RETURN_QUICK_DECLARE_CYCLE_STAT(UAppetiteSubsystem, STATGROUP_Tickables); }

    appetite::Result<AppetiteName> FindBrain(const FString& Path);

    appetite::Director Director;

protected:
    virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override
    {
        return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
    }
};

/** What behaviours and generators share: an actor, and a world, so that Blueprints offer the nodes that need one. */
UCLASS(Abstract, BlueprintType, EditInlineNew, DefaultToInstanced)
class UAppetitePart : public UObject
{
    GENERATED_BODY()

public:
    UFUNCTION(BlueprintPure, Category = "Appetite")
    AActor* GetActor() const;

    virtual UWorld* GetWorld() const override;
};

UCLASS(Abstract, Blueprintable)
class UAppetiteBehavior : public UAppetitePart
{
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, Category = "Appetite")
    FString Action;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Appetite")
    bool bInterruptible = true;

    /** Target is null if the action takes none, or the actor has been destroyed. */
    UFUNCTION(BlueprintImplementableEvent, Category = "Appetite")
    void OnStart(AActor* Target);

    UFUNCTION(BlueprintImplementableEvent, Category = "Appetite")
    void OnUpdate(AActor* Target, const FString& Step, float DeltaSeconds);

    UFUNCTION(BlueprintImplementableEvent, Category = "Appetite")
    void OnEnd(AActor* Target, const FString& Reason);

    /** Finishes the step. It is harmless once this run is over. */
    UFUNCTION(BlueprintCallable, Category = "Appetite")
    void Finish(bool bSucceeded = true);

    std::optional<appetite::Run<>> Current;
};

USTRUCT(BlueprintType)
struct FAppetiteGoal
{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Appetite")
    TObjectPtr<AActor> Actor = nullptr;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Appetite")
    TMap<FString, float> Fields;
};

UCLASS(Abstract, Blueprintable)
class UAppetiteGoalGenerator : public UAppetitePart
{
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, Category = "Appetite")
    FString Kind;

    /** In seconds. */
    UPROPERTY(EditAnywhere, Category = "Appetite")
    float Interval = 0.5f;

    /** Lists every goal afresh. */
    UFUNCTION(BlueprintImplementableEvent, Category = "Appetite")
    TArray<FAppetiteGoal> Generate();
};

UCLASS(Blueprintable, ClassGroup = AI, meta = (BlueprintSpawnableComponent))
class UAppetiteAgent : public UActorComponent
{
    GENERATED_BODY()

public:
    /** A path within Content, such as "Brains/soldier.toml". */
    UPROPERTY(EditAnywhere, Category = "Appetite")
    FString Brain;

    UPROPERTY(EditAnywhere, Instanced, Category = "Appetite")
    TArray<TObjectPtr<UAppetiteBehavior>> Behaviors;

    UPROPERTY(EditAnywhere, Instanced, Category = "Appetite")
    TArray<TObjectPtr<UAppetiteGoalGenerator>> Generators;

    /** Called only when the agent is due. Call SetInput from it. */
    UFUNCTION(BlueprintImplementableEvent, Category = "Appetite")
    void ReadInputs();

    UFUNCTION(BlueprintCallable, Category = "Appetite")
    void SetInput(const FString& Input, float Value);

    UFUNCTION(BlueprintCallable, Category = "Appetite")
    void AddBehavior(UAppetiteBehavior* Behavior);

    UFUNCTION(BlueprintCallable, Category = "Appetite")
    void RemoveBehavior(const FString& Action);

    UFUNCTION(BlueprintCallable, Category = "Appetite")
    void AddGenerator(UAppetiteGoalGenerator* Generator);

    UFUNCTION(BlueprintCallable, Category = "Appetite")
    void RemoveGenerator(const FString& Kind);

    virtual void BeginPlay() override;
    virtual void EndPlay(const EEndPlayReason::Type Reason) override;

    appetite::Agent Agent;
};
